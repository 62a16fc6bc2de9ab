# Throws fire from a distance, and backs off when the boss is on top of it.
version: 1
name: ranged
mode: boss
style: ranged
weights: {fireball: 0.86, snowblast: 0.05, slash: 0.03, heal: 0.04, wait: 0.02}
when:
  - {warning: yes, chance: 85%, weights: {evade: 1, walk: 0.1}}
  - {mark: exposed, chance: 70%, weights: {fireball: 1}}
  - {health_below: 25%, chance: 30%, weights: {heal: 1}}
  - {distance_at_most: 1, chance: 15%, weights: {evade: 1, slash: 0.3}}
  - {target: boss, chance: 25%, weights: {target: 1}}
