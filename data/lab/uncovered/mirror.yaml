# Copies whatever the rival has been doing lately.
version: 1
name: mirror
mode: duel
weights: {physical: 0.35, ranged: 0.35, guard: 0.2, energize: 0.1}
when:
  - {rival_favours: physical, chance: 75%, weights: {physical: 1}}
  - {rival_favours: ranged, chance: 75%, weights: {ranged: 1}}
  - {rival_favours: defensive, chance: 75%, weights: {guard: 1}}
