# An encounter of the expedition. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
name: The Nest
about: The queen hatches a grub wherever she strikes. Kill her and the swarm scatters, if the crystals last.
look: nest
map: |
  OOX.X.XOO
  O.......O
  X..O.O..X
  .........
  ..D.P.D..
  O...A...O
  OO.....OO
defend: {name: Crystal, look: crystal, health: 24}
foes:
  queen:
    {name: Queen, look: queen, health: 70, move: 2, heavy: yes, leader: yes,
     attack: {shape: pierce, range: 3, damage: 3, summon: grub}}
  grub: {name: Grub, look: grub, health: 3, move: 2, seeks: 30%, attack: {damage: 1}}
  wasp: {name: Wasp, look: wasp, health: 7, move: 3, seeks: 15%, flies: yes, attack: {shape: blast, range: 3, damage: 2}}
waves:
  first: [queen, wasp]
  then: [wasp, wasp, wasp, wasp, wasp]
  every: 3
  most: 5
