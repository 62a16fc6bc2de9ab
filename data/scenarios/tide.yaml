# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: High Tide
about: Crabs are hard to cut down, but the water takes any that goes in.
look: quay
map: |
  ~X.X.X~
  X..~..X
  .~D.D~.
  ...P...
  X~DAD~X
  ~..D..~
goal: hold
turn_limit: 6
objective: {count: 2, by: pit}
defend: {name: Lantern, look: lantern}
foes:
  crab: {name: Crab, look: crab, health: 5, move: 4, attack: {shape: arc, damage: 2}}
  angler: {name: Angler, look: angler, health: 4, move: 3, attack: {shape: line, range: 3, damage: 1, pull: 1}}
  tidecaller: {name: Tidecaller, look: tidecaller, health: 3, move: 3, flies: yes, attack: {shape: blast, range: 3, damage: 1}}
waves: {first: [crab, angler, crab, tidecaller, crab], then: [crab, crab, angler, tidecaller], times: 5, every: 1, fewest: 5, most: 6, besiegers: 2}
