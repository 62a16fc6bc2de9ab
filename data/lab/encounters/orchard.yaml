# Written after the ally was tuned, and balanced with scripted-adaptive alone.
version: 1
mode: boss
rules: board
name: The Orchard
about: Three saplings, far apart. Here your ally can push a foe as well as mark it.
look: grove
map: |
  X...X...X
  ..O...O..
  .D.....D.
  ...P.A...
  X.~...~.X
  ....D....
  O.......O
ally: {abilities: [jab, gust, sunder, spotlight, brand]}
abilities:
  gust: {aim: line, range: 2, push: 1, about: Pushes a foe one tile.}
defend: {name: Sapling, look: sapling, health: 9}
foe_health: 1.8
foes:
  boar: {name: Boar, look: boar, health: 11, move: 3, seeks: 45%, attack: {shape: arc, damage: 3}}
  imp: {name: Imp, look: imp, health: 7, fireproof: yes, attack: {shape: blast, range: 3, damage: 1, fire: yes}}
  sentinel: {name: Sentinel, look: sentinel, health: 12, shield: yes, attack: {damage: 3}}
waves:
  first: [boar, imp, boar]
  then: [boar, boar, boar, imp, imp, imp, sentinel, sentinel]
  every: 1.5
  fewest: 2
