# An encounter of the expedition. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
name: The Bastion
about: A sentinel's shield stops every blow from ahead. Strike its flank, or let it hit a ward.
look: bastion
map: |
  X.X.X.X.X
  .........
  .O..O..O.
  .........
  ...D.D...
  .O..A..O.
  ....P....
defend: {name: Banner, look: banner, health: 12}
foes:
  sentinel: {name: Sentinel, look: sentinel, health: 11, shield: yes, attack: {shape: arc, damage: 3}}
  lancer: {name: Lancer, look: lancer, health: 10, attack: {shape: pierce, range: 3, damage: 3}}
  slinger: {name: Slinger, look: slinger, health: 7, attack: {shape: lob, range: 3, damage: 3}}
waves:
  first: [sentinel, slinger, sentinel]
  then: [sentinel, sentinel, sentinel, lancer, lancer, lancer, slinger, slinger]
  every: 1.3
