# Half melee and half support.
version: 1
name: paladin
mode: boss
weights: {slash: 0.42, cyclone: 0.15, heal: 0.43}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
