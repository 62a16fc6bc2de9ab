# Gets close and stays there. Patches itself up only when nearly down.
version: 1
name: melee
mode: boss
style: melee
weights: {slash: 0.8, cyclone: 0.13, fireball: 0.04, heal: 0.01, rage: 0.01, wait: 0.01}
when:   # The first rule that holds, and passes its chance, replaces the weights for that turn.
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  - {mark: brittle, chance: 85%, weights: {slash: 1}}
  - {health_below: 25%, chance: 30%, weights: {heal: 1}}
  - {target: boss, chance: 4%, weights: {target: 1}}
