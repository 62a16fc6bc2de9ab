# The course of an expedition. Each name is a file in data/scenarios.
version: 1
opener: gate
pool: [forge, quay, grove, nest, bastion]
finale: throne
# Its stages, in order. At a `choice` the player picks one of two fights from the pool.
# `foe_health` keeps pace with the relics that they have by then.
stages:
  - {kind: opener}
  - {kind: choice}
  - {kind: duel}
  - {kind: choice, foe_health: 1.2}
  - {kind: duel}
  - {kind: choice, foe_health: 1.35}
  - {kind: finale, foe_health: 1.4}
lost_duel: wound   # The relic that it leaves you with.
