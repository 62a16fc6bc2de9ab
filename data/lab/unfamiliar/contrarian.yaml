# Looks like a melee player, but never takes the melee set-up.
version: 1
name: contrarian
mode: boss
weights: {slash: 0.7, cyclone: 0.3}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  - {mark: brittle, weights: {fireball: 1}}
