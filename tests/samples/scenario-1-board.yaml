version: 1
mode: boss
rules: board
name: The Sunken Hall
look: quay
map: |
  ~X..X..X~
  ..*...*..
  .~..P..~.
  ...D.A...
  ~~.....~~
defend: {name: Lantern, look: lantern, health: 15}
foes:
  kraken:
    {name: Kraken, look: tidecaller, health: 60, leader: yes, heavy: yes, shield: yes,
     attack: {shape: pierce, range: 3, damage: 2, pull: 1, summon: spawn}}
  spawn: {name: Spawn, look: crab, health: 4, attack: {damage: 1, push: 1}}
waves: {first: [kraken, spawn]}
