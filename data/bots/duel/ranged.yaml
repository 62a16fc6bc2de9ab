# The paper's PDMS2: backs away and shoots.
version: 1
name: ranged
mode: duel
style: ranged
weights: {shoot: 0.56, volley: 0.18, strike: 0.05, guard: 0.05, hex: 0.05, focus: 0.04, energize: 0.07}
when:
  - {distance_at_most: 2, chance: 20%, weights: {retreat: 1}}
  - {status: hexed, health_below: 50%, chance: 15%, weights: {cleanse: 1}}
