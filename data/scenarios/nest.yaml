# An encounter of the expedition. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
name: The Nest
about: The queen hatches a grub every turn. Kill her and the swarm scatters, if the crystals last.
look: nest
map: |
  OOX.X.XOO
  O.......O
  X..O.O..X
  .........
  ..D...D..
  O...A...O
  OO..P..OO
defend: {name: Crystal, look: crystal, health: 13}
foes:
  queen:
    {name: Queen, look: queen, health: 70, move: 1, heavy: yes, leader: yes,
     attack: {shape: arc, damage: 2, summon: grub}}
  grub: {name: Grub, look: grub, health: 4, move: 3, seeks: 30%, attack: {damage: 1}}
  wasp: {name: Wasp, look: wasp, health: 7, move: 3, flies: yes, attack: {shape: pierce, range: 2, damage: 2}}
waves:
  first: [queen, wasp]
  then: [wasp, wasp, wasp, wasp]
  every: 4
  most: 6
