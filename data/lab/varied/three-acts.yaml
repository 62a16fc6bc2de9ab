# Attacks while healthy, then shoots, then hides.
version: 1
name: three-acts
mode: duel
weights: {physical: 0.7, advance: 0.1, energize: 0.1, shoot: 0.1}
when:
  - {health_below: 35%, weights: {guard: 0.7, cleanse: 0.15, energize: 0.15}}
  - {health_below: 70%, weights: {ranged: 0.7, retreat: 0.1, energize: 0.1, guard: 0.1}}
