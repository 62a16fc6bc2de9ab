# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: The Boar Run
about: The sapling walks one tile a turn. Clear its path, and let the charges meet each other.
look: grove
map: |
  X.O.X.X
  ...~...
  .D.....
  .P....E
  .DA~...
  X.X..XO
goal: escort
turn_limit: 8
objective: {count: 7, by: friendly_fire}
defend: {name: Sapling, look: sapling, count: 1}
foes:
  boar: {name: Boar, look: boar, health: 4, move: 3, attack: {shape: line, range: 5, damage: 2, charge: yes}}
  ram: {name: Ram, look: ram, health: 5, move: 3, attack: {shape: pierce, range: 2, damage: 2}}
waves: {first: [boar, ram, boar, boar, ram], then: [boar, boar, ram], times: 9, every: 1, fewest: 5, most: 6, besiegers: 2}
