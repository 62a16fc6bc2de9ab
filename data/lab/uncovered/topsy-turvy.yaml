# The wrong weapon for each distance, on purpose.
version: 1
name: topsy-turvy
mode: duel
weights: {strike: 0.6, lunge: 0.1, movement: 0.15, hex: 0.07, energize: 0.08}
when:
  - {distance_at_most: 1, weights: {shoot: 0.6, volley: 0.12, retreat: 0.15, guard: 0.13}}
  - {distance_at_least: 3, weights: {guard: 0.65, advance: 0.15, shoot: 0.12, hex: 0.08}}
