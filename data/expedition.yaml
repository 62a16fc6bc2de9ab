# The first expedition, with one ability a turn. docs/expedition-files.md explains the keys.
version: 1
name: The Throne Road
about: >-
  Seven long encounters, with a relic drafted before each. Your ally and your rival are never told
  what you carry. They learn it from how you fight.
ending: The throne is yours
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
