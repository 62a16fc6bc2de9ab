# Presses every button.
version: 1
name: masher
mode: boss
weights: {slash: 3, fireball: 3, cyclone: 1, snowblast: 1, heal: 1, rage: 0.5, target: 0.3}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
