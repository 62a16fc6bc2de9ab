version: 1
mode: duel
name: The Moonlit Court
rival_name: Vesper
health: 1000
start_energy: 3
most_energy: 5
distances: [close, mid, far]
start_distance: mid
fatigue_from: 51
fatigue: 20
turn_limit: 120
actions:
  advance: {class: movement, energy: 1, move: -1, beats: ranged, verb: dodges}
  retreat: {class: movement, energy: 1, move: 1, beats: physical, verb: dodges}
  strike: {class: physical, damage: [38, 31, 22], beats: ranged, verb: interrupts}
  lunge: {class: physical, energy: -2, damage: [66, 55, 42], beats: ranged, verb: interrupts}
  shoot: {class: ranged, damage: [24, 33, 41]}
  volley: {class: ranged, energy: -2, damage: [45, 59, 70]}
  guard: {class: defensive, beats: physical, verb: blocks, counter: 44}
  hex: {class: debuff, energy: -1, inflicts: hexed}
  cleanse: {class: cleanse, energy: -2, heal: 28, cures: hexed}
  focus: {class: concentrate, grants: focused}
  energize: {class: energize, energy: 4}
statuses:
  hexed: {turns: 5, drain: 11}
  focused: {turns: 3, boost: 2}
scripts:
  script-1:
    weights: {strike: 0.36, shoot: 0.4, volley: 0.14, advance: 0.06, energize: 0.04}
  script-2:
    weights: {strike: 0.5, lunge: 0.14, shoot: 0.3, energize: 0.06}
  script-3:
    weights: {guard: 0.75, hex: 0.1, shoot: 0.1, energize: 0.05}
learning:
  steps_per_style: 10000
  discount: 0.95
  window: 12
online:
  alert_below: -100
  most_profiles: 12
  features_since_alert: no
  first_alert_turn: 8
  fewest_turns: 10
  drift: 10%
  steady_drift: 0.01%
