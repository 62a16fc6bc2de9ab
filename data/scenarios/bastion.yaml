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
  ....P....
  ...D.D...
  .O..A..O.
  .........
defend: {name: Banner, look: banner, health: 28}
foes:
  sentinel: {name: Sentinel, look: sentinel, health: 16, move: 3, seeks: 20%,
             shield: yes, heavy: yes, attack: {shape: ring, damage: 3}}
  lancer: {name: Lancer, look: lancer, health: 10, move: 3, attack: {shape: pierce, range: 3, damage: 3}}
  slinger: {name: Slinger, look: slinger, health: 8, seeks: 15%, attack: {shape: blast, range: 4, damage: 3}}
waves:
  first: [sentinel, slinger, sentinel]
  then: [sentinel, sentinel, sentinel, lancer, lancer, lancer, slinger, slinger, slinger]
  every: 1.4
  fewest: 2
