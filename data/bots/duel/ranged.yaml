# The paper's PDMS2: backs away and shoots.
version: 1   # Of the file's format.
name: ranged   # As results and the screen show it.
mode: duel   # boss or duel.
style: ranged   # The class that `oracle` is told.
# It draws among its legal actions by these weights. A class's is shared among its actions.
weights: {shoot: 0.56, volley: 0.18, strike: 0.05, guard: 0.05, hex: 0.05, focus: 0.04, energize: 0.07}
when:   # The first rule that holds, and passes its `chance`, replaces the weights for that turn.
  # When the rival is at most so far off; 1 is the closest:
  - {distance_at_most: 2, chance: 20%, weights: {retreat: 1}}
  # When it has this status, and its own health is below this share:
  - {status: hexed, health_below: 50%, chance: 15%, weights: {cleanse: 1}}
