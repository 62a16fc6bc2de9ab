# The paper's PDMS1: closes in and strikes.
version: 1   # Of the file's format.
name: melee   # As results and the screen show it.
mode: duel   # boss or duel.
style: physical   # The class that `oracle` is told.
# It draws among its legal actions by these weights. A class's is shared among its actions.
weights: {strike: 0.56, lunge: 0.18, shoot: 0.05, guard: 0.07, hex: 0.03, focus: 0.04, energize: 0.07}
when:   # The first rule that holds, and passes its `chance`, replaces the weights for that turn.
  # When the rival is at least so far off; 1 is the closest:
  - {distance_at_least: 2, chance: 30%, weights: {advance: 1}}
  # When it has this status, and its own health is below this share:
  - {status: hexed, health_below: 50%, chance: 15%, weights: {cleanse: 1}}
