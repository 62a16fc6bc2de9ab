# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: The Magazine
about: Each Sapper carries a keg. Kill it beside other foes, and not beside your side.
look: forge
map: |
  X.X.X.X
  ..O....
  X.D.D.X
  ...P...
  X.DAO.X
  ..D.D..
goal: hold
turn_limit: 6
objective: {count: 3, by: burst}
defend: {name: Lantern, look: lantern}
foes:
  sapper: {name: Sapper, look: sapper, health: 2, move: 4, bursts: yes, attack: {damage: 1}}
  guard: {name: Guard, look: lancer, health: 3, move: 3, attack: {shape: pierce, range: 2, damage: 1}}
  brute: {name: Ogre, look: ogre, health: 5, move: 4, attack: {shape: arc, damage: 2}}
waves: {first: [sapper, guard, sapper, brute], then: [sapper, sapper, guard, brute], times: 5, every: 1, fewest: 4, most: 5, besiegers: 2}
