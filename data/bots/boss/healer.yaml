# Keeps the team standing, and attacks when there is nothing to mend.
version: 1   # Of the file's format.
name: healer   # As results and the screen show it.
mode: boss   # boss or duel.
style: support   # The class that `oracle` is told.
# It draws among its legal actions by these weights. A class's is shared among its actions.
weights: {heal: 0.78, fireball: 0.11, slash: 0.04, snowblast: 0.06, wait: 0.01}
when:   # The first rule that holds, and passes its `chance`, replaces the weights for that turn.
  # When the announced attack would hit it:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  # When the ally has set this status up:
  - {mark: raging, chance: 85%, weights: {heal: 1}}
  # When the ally's health is below this share:
  - {ally_health_below: 40%, chance: 70%, weights: {heal: 1}}
  # When its own health is below this share:
  - {health_below: 40%, chance: 70%, weights: {heal: 1}}
  # When its target is the boss, not a helper:
  - {target: boss, chance: 2%, weights: {target: 1}}
