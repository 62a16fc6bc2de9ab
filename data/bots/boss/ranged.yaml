# Throws fire from a distance, and backs off when the boss is on top of it.
version: 1
name: ranged
mode: boss
style: ranged
weights: {fireball: 0.81, snowblast: 0.13, slash: 0.03, heal: 0.02, wait: 0.01}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  - {mark: exposed, chance: 85%, weights: {fireball: 1}}
  - {health_below: 25%, chance: 30%, weights: {heal: 1}}
  - {distance_at_most: 1, chance: 6%, weights: {evade: 1, slash: 0.3}}
  - {target: boss, chance: 10%, weights: {target: 1}}
