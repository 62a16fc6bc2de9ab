# The short duel. data/duel.yaml explains the usual keys, and docs/short-duel.md the others.
version: 1
mode: duel
name: The Short Duel
about: >-
  Five cards and about ten turns. Vesper shows what she expects of you, and acts on nothing else.
  Show her a habit, then play what beats her answer.
rival_name: Vesper
rival: cdms-open   # The default --agent, at every difficulty.

health: 9
healths: {player: 10, rival: 11}   # These and the weapon need no new model.
difficulties:
  easy: {rival: 8}
  hard: {player: 8, rival: 12}
weapon_bonus: 1   # Added to the damage of one class of the player's. The rival is never told which.
# weapon: melee   # That class. Without this, each duel deals one.

start_energy: 0
most_energy: 1
distances: [close]
start_distance: close
fatigue_from: 15
fatigue: 0
turn_limit: 14

# Melee beats ranged, ranged beats healer, and healer beats melee. Two cards of one class cancel.
actions:
  strike: {class: melee, energy: 1, damage: 1, beats: [melee, ranged], verb: interrupts}
  lunge: {class: melee, energy: -1, damage: 3, beats: [melee, ranged], verb: interrupts}
  shoot: {class: ranged, energy: 1, damage: 1, beats: [ranged, healer], verb: pierces}
  volley: {class: ranged, energy: -1, damage: 3, beats: [ranged, healer], verb: pierces}
  ward: {class: healer, damage: 2, beats: [healer, melee], verb: reflects}

scripts:   # For `--agent cdms`, the paper's rival.
  script-1: {weights: {melee: 0.6, ranged: 0.2, healer: 0.2}}
  script-2: {weights: {melee: 0.2, ranged: 0.6, healer: 0.2}}
  script-3: {weights: {melee: 0.2, ranged: 0.2, healer: 0.6}}

learning:
  steps_per_style: 100000
  window: 6

online:
  alert_below: 0        # She files a profile when she has lost more than she has dealt since the last.
  first_alert_turn: 3   # It takes two cards to make a pattern, and a third to follow it.
  threshold: 0.9        # The match that she acts on.
  answer_share: 72%     # How often she then plays her answer, and not the equilibrium.
