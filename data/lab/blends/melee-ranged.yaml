# Blends two classes evenly, and takes no notice of set-ups.
version: 1
name: melee-ranged
mode: boss
weights: {slash: 0.43, cyclone: 0.07, fireball: 0.43, snowblast: 0.07}
when:
  - {warning: yes, chance: 90%, weights: {evade: 1, walk: 0.02}}
