# Plays differently at each distance, and drifts between them.
version: 1
name: rangefinder
mode: duel
weights: {guard: 0.62, movement: 0.16, hex: 0.08, shoot: 0.08, strike: 0.06}
when:
  - {distance_at_most: 1, weights: {physical: 0.7, retreat: 0.14, guard: 0.08, energize: 0.08}}
  - {distance_at_least: 3, weights: {ranged: 0.7, advance: 0.14, focus: 0.08, energize: 0.08}}
