# Wards on most turns.
# It stands in for its namesake in a duel that has these classes, such as the short one.
version: 1
name: healer
mode: duel
style: healer
weights: {healer: 0.8, melee: 0.25, ranged: 0.25}
