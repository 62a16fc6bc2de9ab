# An encounter of the expedition. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
name: The Grove
about: Beasts charge in straight lines. Step aside, or move one, and they gore each other.
look: grove
map: |
  X.O.X.O.X
  .........
  X..D....X
  .O..P..O.
  X...AD..X
  .........
  X.O.X.O.X
defend: {name: Sapling, look: sapling, health: 16}
foes:
  boar: {name: Boar, look: boar, health: 10, attack: {shape: line, range: 5, damage: 3, charge: yes}}
  ram: {name: Ram, look: ram, health: 14, attack: {shape: line, range: 4, damage: 3, charge: yes, push: 1}}
waves:
  first: [boar, boar, ram]
  then: [boar, boar, boar, boar, boar, boar, boar, ram, ram, ram, ram]
  every: 1.3
  fewest: 2
