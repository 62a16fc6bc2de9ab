# Throws fire from a distance, and backs off when the boss is on top of it.
version: 1   # Of the file's format.
name: ranged   # As results and the screen show it.
mode: boss   # boss or duel.
style: ranged   # The class that `oracle` is told.
# It draws among its legal actions by these weights. A class's is shared among its actions.
weights: {fireball: 0.81, snowblast: 0.13, slash: 0.03, heal: 0.02, wait: 0.01}
when:   # The first rule that holds, and passes its `chance`, replaces the weights for that turn.
  # When the announced attack would hit it:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  # When the ally has set this status up:
  - {mark: exposed, chance: 85%, weights: {fireball: 1}}
  # When its own health is below this share:
  - {health_below: 25%, chance: 30%, weights: {heal: 1}}
  # When its target is at most so far off:
  - {distance_at_most: 1, chance: 6%, weights: {evade: 1, slash: 0.3}}
  # When its target is the boss, not a helper:
  - {target: boss, chance: 10%, weights: {target: 1}}
