# Slashes what is near, burns what is far, and heals when it must.
version: 1
name: opportunist
mode: boss
weights: {fireball: 1}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  - {health_below: 40%, weights: {heal: 1}}
  - {distance_at_most: 1, weights: {slash: 1}}
