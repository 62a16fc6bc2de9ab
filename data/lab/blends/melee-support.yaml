# Blends two classes evenly, and takes no notice of set-ups.
version: 1
name: melee-support
mode: boss
weights: {slash: 0.43, cyclone: 0.07, heal: 0.5}
when:
  - {warning: yes, chance: 90%, weights: {evade: 1, walk: 0.02}}
