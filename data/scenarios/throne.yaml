# An encounter of the expedition. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
name: The Throne
about: Vesper studies how you move. Show her a habit until she expects it, then break it, and her hex rebounds.
look: throne
map: |
  O.X.X.X.O
  .........
  X.O...O.X
  ....P....
  ..O.D.O..
  ....A....
  O.......O
defend: {name: Bell, look: bell, health: 26}
foes:
  vesper:
    {name: Vesper, look: rival, health: 150, move: 3, heavy: yes, leader: yes,
     attack: {shape: pierce, range: 3, damage: 3}}
  shade: {name: Shade, look: shade, health: 8, move: 3, flies: yes, seeks: 50%, attack: {shape: arc, damage: 3}}
waves:
  first: [vesper, shade]
  then: [shade, shade, shade, shade, shade, shade]
  every: 3
  most: 3
rival:
  hex: 2       # To you, when you move as she guessed.
  rebound: 6   # To her, when you do not.
  from_duels:  # What she takes each class of the duel to mean here.
    physical: {movement: closer, class: melee}
    ranged: {movement: away, class: ranged}
    defensive: {movement: still, class: healer}
    movement: {movement: around, class: melee}
