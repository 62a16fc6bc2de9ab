# Gets close and stays there. Patches itself up only when nearly down.
version: 1   # Of the file's format.
name: melee   # As results and the screen show it.
mode: boss   # boss or duel.
style: melee   # The class that `oracle` is told.
# It draws among its legal actions by these weights. A class's is shared among its actions.
weights: {slash: 0.8, cyclone: 0.13, fireball: 0.04, heal: 0.01, rage: 0.01, wait: 0.01}
when:   # The first rule that holds, and passes its `chance`, replaces the weights for that turn.
  # When the announced attack would hit it:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  # When the ally has set this status up:
  - {mark: brittle, chance: 85%, weights: {slash: 1}}
  # When its own health is below this share:
  - {health_below: 25%, chance: 30%, weights: {heal: 1}}
  # When its target is the boss, not a helper:
  - {target: boss, chance: 4%, weights: {target: 1}}
