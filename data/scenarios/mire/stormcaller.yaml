# For the fourth class of mire.yaml: throws sparks that leap from foe to foe.
version: 1   # Of the file's format.
name: stormcaller   # As results and the screen show it.
mode: boss   # boss or duel.
style: storm   # The class that `oracle` is told.
# It draws among its legal actions by these weights. A class's is shared among its actions.
weights: {spark: 0.83, fireball: 0.06, snowblast: 0.04, slash: 0.04, heal: 0.02, wait: 0.01}
when:   # The first rule that holds, and passes its `chance`, replaces the weights for that turn.
  # When the announced attack would hit it:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  # When the ally has set this status up:
  - {mark: drenched, chance: 85%, weights: {spark: 1}}
  # When its own health is below this share:
  - {health_below: 25%, chance: 30%, weights: {heal: 1}}
