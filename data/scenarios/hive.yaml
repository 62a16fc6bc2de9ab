# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: The Hive
about: The queen loses at most 3 health a turn, so every turn that you spend on her swarm is one less for her.
look: nest
map: |
  O.XXX.O
  X.....X
  ..~.D..
  .D.P.~.
  X.DAD.X
  O..D..O
turn_limit: 10
objective: {count: 3, foe: wasp}
defend: {name: Crystal, look: crystal}
foes:
  queen: {name: Queen, look: queen, health: 7, endures: 3, move: 2, heavy: yes, leader: yes, becomes: bare-queen, attack: {shape: pierce, range: 3, damage: 1}}
  bare-queen: {name: Queen, look: queen, health: 4, endures: 3, move: 2, heavy: yes, leader: yes, attack: {shape: arc, damage: 1}}
  grub: {name: Grub, look: grub, health: 3, move: 3, attack: {damage: 1}}
  wasp: {name: Wasp, look: wasp, health: 3, move: 4, flies: yes, attack: {shape: line, range: 3, damage: 1}}
waves: {first: [queen, wasp, grub, grub], then: [wasp, grub], times: 12, every: 1, fewest: 4, most: 5, besiegers: 2}
