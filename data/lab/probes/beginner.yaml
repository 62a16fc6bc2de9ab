# Tries a bit of everything, misses half its dodges and ignores set-ups.
version: 1
name: beginner
mode: boss
weights: {slash: 0.45, fireball: 0.3, heal: 0.05, cyclone: 0.04, snowblast: 0.04, walk: 0.06, wait: 0.06}
when:
  - {warning: yes, chance: 50%, weights: {evade: 1, walk: 0.5}}
