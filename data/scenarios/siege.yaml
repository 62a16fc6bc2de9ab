# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: The Siege
about: The golem cannot be moved or stunned, and its sweep is wide. Wear it down, or turn it on its friends.
look: bastion
map: |
  OX.X.XO
  X.....X
  .~D.D..
  ...P...
  X.DAD~X
  ...D..O
goal: hold
turn_limit: 7
objective: {foe: golem}
defend: {name: Bell, look: bell}
foes:
  golem: {name: Golem, look: golem, health: 9, endures: 3, move: 2, heavy: yes, attack: {shape: arc, damage: 2}}
  slinger: {name: Slinger, look: slinger, health: 3, move: 3, attack: {shape: lob, range: 3, damage: 1}}
  archer: {name: Archer, look: archer, health: 4, move: 3, attack: {shape: line, range: 3, damage: 1}}
waves: {first: [golem, slinger, archer, slinger], then: [slinger, archer], times: 12, every: 1, fewest: 4, most: 5, besiegers: 2}
