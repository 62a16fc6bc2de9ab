# Watches what the rival has been doing lately, and plays the answer to it.
# It stands in for its namesake in a duel that has these classes, such as the short one.
version: 1
name: trickster
mode: duel
weights: {melee: 1, ranged: 1, healer: 1}
when:
  - {rival_favours: melee, chance: 85%, weights: {healer: 1}}
  - {rival_favours: ranged, chance: 85%, weights: {melee: 1}}
  - {rival_favours: healer, chance: 85%, weights: {ranged: 1}}
