# Written after the ally was tuned, and balanced with scripted-adaptive alone.
version: 1
mode: boss
rules: board
name: The Crypt
about: A warden raises shades in a narrow hall. There is nothing to defend but yourself.
look: throne
map: |
  OX.X.XO
  .......
  X.O.O.X
  .*...*.
  ..O.O..
  ..PA...
turn_limit: 20
player: {health: 8}
foe_health: 0.7
foes:
  warden:
    {name: Warden, look: golem, health: 80, heavy: yes, leader: yes,
     attack: {shape: ring, damage: 3, summon: shade}}
  shade: {name: Shade, look: shade, health: 5, move: 3, attack: {shape: arc, damage: 2}}
  lancer: {name: Lancer, look: lancer, health: 10, attack: {shape: pierce, range: 3, damage: 2}}
waves:
  first: [warden, lancer]
  then: [lancer, lancer, shade, shade]
  every: 3
  most: 4
