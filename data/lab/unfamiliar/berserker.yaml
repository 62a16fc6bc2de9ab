# Rages and slashes, and seldom dodges.
version: 1
name: berserker
mode: boss
weights: {slash: 0.8, rage: 0.15, cyclone: 0.1}
when:
  - {warning: yes, chance: 70%, weights: {evade: 1, walk: 0.02}}
