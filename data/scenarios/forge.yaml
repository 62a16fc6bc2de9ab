# An encounter of the expedition. docs/boards.md explains the keys.
version: 1
mode: boss
rules: board
name: The Forge
about: Imps throw fire, and it spreads. It burns whoever stands in it, so push the others into it.
look: forge
map: |
  X..X.X..X
  ..*...*..
  X...O...X
  ..D.P.D..
  .*..A..*.
  .........
  OO.....OO
defend: {name: Anvil, look: anvil, health: 20}
numbers: {fire_spreads: 60%}
foes:
  imp: {name: Imp, look: imp, health: 8, fireproof: yes, seeks: 20%, attack: {shape: blast, range: 3, damage: 2, fire: yes}}
  brute: {name: Stoker, look: brute, health: 11, move: 3, attack: {shape: arc, damage: 3}}
  golem: {name: Golem, look: golem, health: 20, heavy: yes, attack: {shape: ring, damage: 3}}
waves:
  first: [imp, brute, imp]
  then: [imp, imp, imp, imp, brute, brute, brute, brute, brute, golem, golem]
  every: 1.3
  fewest: 2
