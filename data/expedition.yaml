# The course of an expedition. Each name is a file in data/scenarios.
version: 1
opener: gate
pool: [forge, quay, grove, nest, bastion]
finale: throne
# Its stages, in order. At a `choice` the player picks one of two fights from the pool.
# `foe_health` keeps pace with the relics that they have by then.
stages:
  - {kind: opener, foe_health: 0.92}
  - {kind: choice, foe_health: 0.94}
  - {kind: duel}
  - {kind: choice, foe_health: 1.14}
  - {kind: duel}
  - {kind: choice, foe_health: 1.29}
  - {kind: finale, foe_health: 1.19}
lost_duel: wound   # The relic that it leaves you with.
