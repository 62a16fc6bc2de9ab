# Dodges and finishes every set-up, and otherwise slashes.
version: 1
name: follower-melee
mode: boss
weights: {slash: 1}
when:
  - {warning: yes, weights: {evade: 1, walk: 0.001}}
  - {mark: brittle, weights: {slash: 1}}
  - {mark: exposed, weights: {fireball: 1}}
  - {mark: raging, weights: {heal: 1}}
