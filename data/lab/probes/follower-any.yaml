# Dodges and finishes every set-up, and otherwise uses any class.
version: 1
name: follower-any
mode: boss
weights: {slash: 1, fireball: 1, heal: 1}
when:
  - {warning: yes, weights: {evade: 1, walk: 0.001}}
  - {mark: brittle, weights: {slash: 1}}
  - {mark: exposed, weights: {fireball: 1}}
  - {mark: raging, weights: {heal: 1}}
