# Written after the ally was tuned, and balanced with scripted-adaptive alone.
version: 1
mode: boss
rules: board
name: The Ford
about: Two crossings, and one cart behind them. The rams come straight on.
look: quay
map: |
  X..X.X..X
  .........
  ~~.~~~.~~
  .........
  ..O.P.O..
  ...AD....
defend: {name: Cart, look: lantern, health: 18}
foe_health: 2.9
foes:
  ram: {name: Ram, look: ram, health: 12, move: 3, seeks: 40%, attack: {shape: line, range: 3, damage: 3, push: 1, charge: yes}}
  slinger: {name: Slinger, look: slinger, health: 8, seeks: 50%, attack: {shape: lob, range: 4, damage: 2}}
  wasp: {name: Wasp, look: wasp, health: 6, move: 3, flies: yes, attack: {damage: 2}}
waves:
  first: [ram, slinger, wasp]
  then: [ram, ram, ram, slinger, slinger, slinger, wasp, wasp, wasp]
  every: 1.3
  fewest: 2
