# Blends three classes evenly, and takes no notice of set-ups.
version: 1
name: all-three
mode: boss
weights: {slash: 0.29, cyclone: 0.05, fireball: 0.29, snowblast: 0.05, heal: 0.32}
when:
  - {warning: yes, chance: 90%, weights: {evade: 1, walk: 0.02}}
