# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: The Eclipse
about: Vesper guesses how you will move. When she veils herself, only a wrong guess can hurt her.
look: throne
map: |
  O.XXX.O
  X.....X
  .~D.D..
  ...P..~
  X.DAD.X
  O..D..O
turn_limit: 12
defend: {name: Bell, look: bell}
foes:
  vesper: {name: Vesper, look: rival, health: 4, endures: 3, move: 2, heavy: yes, leader: yes, becomes: veiled, attack: {shape: pierce, range: 3, damage: 1}}
  veiled: {name: Vesper, look: rival, health: 3, endures: 3, move: 3, heavy: yes, leader: yes, veiled: yes, becomes: unveiled, attack: {shape: blast, range: 3, damage: 1}}
  unveiled: {name: Vesper, look: rival, health: 4, endures: 3, move: 2, heavy: yes, leader: yes, attack: {shape: ring, damage: 1}}
  shade: {name: Shade, look: shade, health: 3, move: 4, flies: yes, attack: {damage: 1}}
waves: {first: [vesper, shade, shade, shade], then: [shade], times: 24, every: 1, fewest: 4, most: 5, besiegers: 2}
rival:
  hex: 1       # To you, when you move as she guessed.
  rebound: 2   # To her, when you do not.
  drift: 50%
  threshold: 0.88
  from_duels:  # What she takes each class of the duel to mean here.
    melee: {movement: closer, class: melee}
    ranged: {movement: away, class: ranged}
    healer: {movement: still, class: healer}
