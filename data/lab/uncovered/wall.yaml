# Guards up close, strikes from the middle and shoots from afar. It never moves.
version: 1
name: wall
mode: duel
weights: {physical: 0.75, shoot: 0.1, energize: 0.1, hex: 0.05}
when:
  - {distance_at_most: 1, weights: {guard: 0.75, strike: 0.15, hex: 0.1}}
  - {distance_at_least: 3, weights: {ranged: 0.75, guard: 0.1, energize: 0.15}}
