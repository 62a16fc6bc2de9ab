# Changes class every four turns.
version: 1
name: metronome
mode: boss
sequence: [cyclone, slash, slash, slash, snowblast, fireball, fireball, fireball]
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
