# Gets close and stays there. Patches itself up only when nearly down.
version: 1
name: melee
mode: boss
style: melee
weights: {slash: 0.84, cyclone: 0.05, fireball: 0.06, heal: 0.02, rage: 0.01, wait: 0.02}
when:   # The first rule that holds, and passes its chance, replaces the weights for that turn.
  - {warning: yes, chance: 80%, weights: {evade: 1, walk: 0.1}}
  - {mark: brittle, chance: 70%, weights: {slash: 1}}
  - {health_below: 25%, chance: 30%, weights: {heal: 1}}
  - {target: boss, chance: 12%, weights: {target: 1}}
