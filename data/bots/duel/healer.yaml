# Guards, mends itself, and lets a hex do the work.
version: 1   # Of the file's format.
name: healer   # As results and the screen show it.
mode: duel   # boss or duel.
style: defensive   # The class that `oracle` is told.
# It draws among its legal actions by these weights. A class's is shared among its actions.
weights: {guard: 0.55, cleanse: 0.14, hex: 0.1, energize: 0.1, shoot: 0.06, strike: 0.05}
when:   # The first rule that holds, and passes its `chance`, replaces the weights for that turn.
  # When it has this status:
  - {status: hexed, chance: 30%, weights: {cleanse: 1}}
  # When its own health is below this share:
  - {health_below: 30%, chance: 20%, weights: {cleanse: 1, energize: 0.3}}
