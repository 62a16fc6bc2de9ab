# Plays ranged cards on most turns.
# It stands in for its namesake in a duel that has these classes, such as the short one.
version: 1
name: ranged
mode: duel
style: ranged
weights: {shoot: 0.6, volley: 0.4, melee: 0.25, healer: 0.15}
