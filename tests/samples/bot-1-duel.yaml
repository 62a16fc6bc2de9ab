version: 1
name: Zoë
mode: duel
style: physical
sequence: [physical, physical, ranged, guard]
when:
  - {status: hexed, energy_at_least: 2, chance: 50%, weights: {cleanse: 1}}
  - {mark: focused, rival_favours: physical, weights: {guard: 1}}
  - {health_below: 30%, distance_at_least: 2, distance_at_most: 3, weights: {volley: 1}}
