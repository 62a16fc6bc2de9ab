version: 1
name: Zoë
mode: boss
style: melee
weights: {slash: 0.8, ranged: 0.3, walk: 0.05, wait: 0.01}
when:
  - {warning: yes, chance: 90%, weights: {evade: 1}}
  - {mark: brittle, distance_at_most: 2, weights: {melee: 1}}
  - {health_below: 30%, ally_health_below: 80%, weights: {heal: 1}}
  - {target: helper, distance_at_least: 4, weights: {target: 1}}
