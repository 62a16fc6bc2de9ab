version: 1
mode: boss
rules: board
name: Dabbler
style: ranged
weights: {ranged: 3, melee: 1}
favours: 4
noise: 2
dodges: 80%
sees_set_ups: no
