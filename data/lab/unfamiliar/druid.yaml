# Half ranged and half support.
version: 1
name: druid
mode: boss
weights: {fireball: 0.45, snowblast: 0.1, heal: 0.45}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
