# Half melee and half ranged, with no eye for set-ups.
version: 1
name: spellsword
mode: boss
weights: {slash: 0.4, fireball: 0.4, cyclone: 0.1, snowblast: 0.1}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
