# Leaves the set-ups, and lets the ally finish them.
version: 1
name: setter
mode: boss
weights: {cyclone: 3, snowblast: 3, fireball: 0.5, slash: 0.5}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
