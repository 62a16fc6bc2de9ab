# Prefers ranged attacks, but finishes half of all set-ups.
version: 1
name: half-follower
mode: boss
weights: {fireball: 0.85, slash: 0.1, heal: 0.05}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  - {mark: brittle, chance: 50%, weights: {slash: 1}}
  - {mark: exposed, chance: 50%, weights: {fireball: 1}}
  - {mark: raging, chance: 50%, weights: {heal: 1}}
