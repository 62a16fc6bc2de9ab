# A third of each class.
version: 1
name: dabbler
mode: boss
weights: {slash: 0.7, cyclone: 0.3, fireball: 0.7, snowblast: 0.3, heal: 1}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
