# Dodges and finishes every set-up, and otherwise throws fire.
version: 1
name: follower-ranged
mode: boss
weights: {fireball: 1}
when:
  - {warning: yes, weights: {evade: 1, walk: 0.001}}
  - {mark: brittle, weights: {slash: 1}}
  - {mark: exposed, weights: {fireball: 1}}
  - {mark: raging, weights: {heal: 1}}
