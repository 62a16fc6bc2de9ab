# The lesson that opens a player's first run. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: Dusk
about: Four turns to meet Cog, before the night begins.
look: gate
map: |
  O.....O
  .X.X.X.
  .......
  ..D.D..
  ...P...
  O.A...O
goal: hold
turn_limit: 4
carries: [greatsword]
ally: {abilities: [snare, expose, goad]}
defend: {name: Beacon, look: beacon, count: 2}
foes:
  brute: {name: Brute, look: brute, health: 4, move: 4, attack: {damage: 2}}
  archer: {name: Archer, look: archer, health: 3, move: 3, attack: {shape: line, range: 3, damage: 1}}
waves: {first: [brute], then: [brute, archer], times: 4, every: 1, fewest: 2, most: 3, besiegers: 2}
