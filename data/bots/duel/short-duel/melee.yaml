# Plays melee cards on most turns.
# It stands in for its namesake in a duel that has these classes, such as the short one.
version: 1
name: melee
mode: duel
style: melee
weights: {strike: 0.6, lunge: 0.4, ranged: 0.25, healer: 0.15}
