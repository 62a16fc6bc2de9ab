# An encounter of The Long Night. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
equipment: long-night-relics.yaml
name: The Shield Wall
about: A shield stops every blow from ahead, but not a push. Get round them, or get them round.
look: bastion
map: |
  X.X.X.X
  .$...$.
  X.D$D.X
  ~..P..~
  X.DAD.X
  ..$.$..
goal: hold
turn_limit: 6
objective: {count: 2}
defend: {name: Banner, look: banner}
foes:
  sentinel: {name: Sentinel, look: sentinel, health: 3, move: 4, shield: yes, attack: {damage: 2}}
  lancer: {name: Lancer, look: lancer, health: 3, move: 3, shield: yes, attack: {shape: pierce, range: 2, damage: 2}}
  slinger: {name: Slinger, look: slinger, health: 3, move: 3, attack: {shape: lob, range: 3, damage: 1}}
waves: {first: [sentinel, lancer, slinger, sentinel, slinger], then: [sentinel, lancer, slinger, slinger], times: 6, every: 1, fewest: 5, most: 6, besiegers: 2}
