# Watches what the rival has been doing lately, and plays the answer to it.
version: 1
name: trickster
mode: duel
weights: {physical: 0.3, ranged: 0.3, guard: 0.2, hex: 0.1, energize: 0.1}
when:
  - {rival_favours: physical, chance: 85%, weights: {guard: 1}}
  - {rival_favours: ranged, chance: 85%, weights: {strike: 1, lunge: 2}}
  - {rival_favours: defensive, chance: 85%, weights: {shoot: 1, volley: 2}}
