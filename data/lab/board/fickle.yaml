# Favours a class that it draws afresh on each turn. The ally imagines no such player.
version: 1
mode: boss
rules: board
name: fickle
weights: {melee: 1, ranged: 1, healer: 1}
favours: 10
noise: 3
