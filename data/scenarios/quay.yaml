# An encounter of the expedition. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
name: The Quay
about: Anglers drag you about, but the water takes any foe that goes in.
look: quay
map: |
  ~X.X~X.X~
  ~...~...~
  X.......X
  ..~.D.~..
  ..~.P.~..
  .D..A..D.
  ~~.....~~
defend: {name: Lantern, look: lantern, health: 16}
foes:
  angler: {name: Angler, look: angler, health: 9, attack: {shape: line, range: 4, damage: 3, pull: 1}}
  crab: {name: Crab, look: crab, health: 16, move: 3, attack: {shape: arc, damage: 3, push: 1}}
  tidecaller: {name: Tidecaller, look: tidecaller, health: 10, seeks: 15%, flies: yes, attack: {shape: blast, range: 3, damage: 2}}
waves:
  first: [angler, crab, tidecaller]
  then: [angler, angler, angler, crab, crab, crab, crab, tidecaller, tidecaller, tidecaller]
  every: 1.1
  fewest: 2
