# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: First Watch
about: Raiders go for the beacons. An attack moves with its foe, so turn them on each other.
look: gate
map: |
  X.X.X.X
  ..~....
  X.D.D.X
  ...P.~.
  .D.A.D.
  O..D..O
goal: hold
turn_limit: 5
objective: {count: 3, by: set_up}
defend: {name: Beacon, look: beacon}
foes:
  brute: {name: Brute, look: brute, health: 4, move: 4, attack: {damage: 2}}
  archer: {name: Archer, look: archer, health: 3, move: 3, attack: {shape: line, range: 3, damage: 1}}
waves: {first: [brute, archer, brute, archer], then: [brute, archer], times: 8, every: 1, fewest: 4, most: 5, besiegers: 3}
