# Watches what the rival has been doing lately, and plays the answer to it.
version: 1   # Of the file's format.
name: trickster   # As results and the screen show it.
mode: duel   # boss or duel.
# It draws among its legal actions by these weights. A class's is shared among its actions.
weights: {physical: 0.3, ranged: 0.3, guard: 0.2, hex: 0.1, energize: 0.1}
when:   # The first rule that holds, and passes its `chance`, replaces the weights for that turn.
  # When the rival has used this class most of late:
  - {rival_favours: physical, chance: 85%, weights: {guard: 1}}
  - {rival_favours: ranged, chance: 85%, weights: {strike: 1, lunge: 2}}
  - {rival_favours: defensive, chance: 85%, weights: {shoot: 1, volley: 2}}
