# Blends two classes evenly, and takes no notice of set-ups.
version: 1
name: ranged-support
mode: boss
weights: {fireball: 0.43, snowblast: 0.07, heal: 0.5}
when:
  - {warning: yes, chance: 90%, weights: {evade: 1, walk: 0.02}}
