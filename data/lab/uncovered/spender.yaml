# Saves energy behind its guard and its bow, and spends it on lunges.
version: 1
name: spender
mode: duel
weights: {guard: 0.4, shoot: 0.3, energize: 0.2, movement: 0.1}
when:
  - {energy_at_least: 2, chance: 80%, weights: {lunge: 1}}
