version: 1
name: The Crossing
about: Over the ford, and back again.
ending: You are across
equipment: equipment-1.yaml
duel: short-duel
opener: scenario-1-board-steps
pool: [scenario-1-board-steps]
finale: scenario-1-board-steps
stages:
  - {kind: opener}
  - {kind: choice, foe_health: 1.1}
  - {kind: duel}
  - {kind: finale, foe_health: 1.2}
drafts: earned
gifts: yes
rest: {player: 1, defended: 2}
trials: 1
