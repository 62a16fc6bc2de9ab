# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: The Kiln
about: Fire burns before any foe can strike. The imps throw more of it wherever they miss.
look: forge
map: |
  X.X*X.X
  .*....O
  X.D.D*X
  .*.P...
  X.DAD.X
  O*.D.*O
goal: hold
turn_limit: 6
objective: {count: 3, by: fire}
defend: {name: Anvil, look: anvil}
numbers: {fire_spreads: 100%}
foes:
  imp: {name: Imp, look: imp, health: 3, move: 3, attack: {shape: lob, range: 3, damage: 2, fire: yes}}
  stoker: {name: Stoker, look: ogre, health: 4, move: 4, attack: {shape: arc, damage: 2}}
waves: {first: [imp, stoker, imp, stoker], then: [imp, stoker], times: 10, every: 1, fewest: 4, most: 5, besiegers: 2}
