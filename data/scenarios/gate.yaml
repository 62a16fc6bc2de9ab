# An encounter of the expedition. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
name: The Gate
about: Raiders are after the beacons. Watch what each foe aims at, and let your ally learn how you fight.
look: gate
map: |
  O.X.X.X.O
  X.......X
  ..O...O..
  ....P....
  ..D...D..
  ....A....
  O.......O
defend: {name: Beacon, look: beacon, health: 10}
foes:
  brute: {name: Brute, look: brute, health: 10, move: 3, attack: {shape: arc, damage: 3}}
  archer: {name: Archer, look: archer, health: 7, attack: {shape: line, range: 5, damage: 2}}
waves:
  first: [brute, archer]
  then: [brute, brute, brute, archer, archer, archer]
  every: 3
  most: 3
