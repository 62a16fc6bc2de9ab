# The default expedition. docs/expedition-files.md explains the keys.
version: 1
name: The Long Night
about: >-
  Carry the light through seven short fights and two duels. Your ally sets up the move that it
  expects of you, and has to work out what you carry.
ending: The night is over
equipment: long-night-relics.yaml
duel: short-duel
opener: watch
pool: [tide, kiln, trail, hive, wall, powder, siege]
finale: eclipse
stages:
  - {kind: opener}
  - {kind: choice}
  - {kind: choice, besiegers: 1, foe_health: 1.1}
  - {kind: duel}
  - {kind: choice, besiegers: 1, foe_health: 1.15}
  - {kind: choice, besiegers: 1, foe_health: 1.2}
  - {kind: duel}
  - {kind: choice, besiegers: 1, foe_health: 1.25}
  - {kind: finale, besiegers: 1, foe_health: 1.1}
drafts: earned                   # By an objective, or by a duel that is won.
gifts: yes                       # Each weapon comes with a trinket.
rest: {player: 2, defended: 2}   # Damage carries over, less this much after each board.
difficulties:
  easy: {besiegers: -1, rest: {player: 4, defended: 4}}
  hard: {besiegers: 1}
trials: 72
