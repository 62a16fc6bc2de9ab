# The duel. To make your own from a copy of this file, see docs/scenarios.md.
version: 1   # Of the file's format.
mode: duel   # boss or duel.
name: The Moonlit Court   # Its title,
rival_name: Vesper        # and what the screen calls the rival.

# Both fighters have the same rules. Each chooses in secret, and both actions resolve together.
health: 1000       # Each fighter's, at the start.
start_energy: 3    # Actions gain and spend energy. A fighter starts with this much,
most_energy: 5     # and can hold no more than this.
distances: [close, mid, far]   # How far apart they can stand, from the nearest,
start_distance: mid            # and where they start.
fatigue_from: 51   # From this turn on both lose
fatigue: 20        # this much a turn.
turn_limit: 120    # After this turn the healthier fighter wins.

#   class     its kind. Each class is one feature of a profile.
#   energy    gained, or spent if negative
#   damage    at each distance
#   beats     classes that it stops: they pay their energy and do nothing. `verb` is for the log.
#   counter   damage dealt to an action that it stops
#   move      distances gained; negative is closer
#   heal      health that its user regains
#   inflicts  a status, on the foe; `grants` puts one on its user, and `cures` takes one off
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

# A status lasts some `turns`. It can `drain` health on each, or multiply one attack by `boost`.
statuses:
  hexed: {turns: 5, drain: 11}
  focused: {turns: 3, boost: 2}

# The rival's rule-based systems, the paper's CDMS1 to CDMS3, written like bot files:
# each draws among its legal actions by their `weights`.
# The default profile weighs them 1000, 999 and 998, in this order.
scripts:
  script-1:   # Jabs and shoots.
    weights: {strike: 0.36, shoot: 0.4, volley: 0.14, advance: 0.06, energize: 0.04}
  script-2:   # Presses the attack.
    weights: {strike: 0.5, lunge: 0.14, shoot: 0.3, energize: 0.06}
  script-3:   # Waits behind its guard.
    weights: {guard: 0.75, hex: 0.1, shoot: 0.1, energize: 0.05}

# What build_model is given. A change here, or to any number above, calls for a new model.
learning:
  steps_per_style: 500000   # Simulated turns. The generalist gets as many as all styles together.
  discount: 0.95            # What next turn's reward is worth now. Nearer 1, it plans further.
  window: 12                # The threshold is calibrated on stretches of this many turns.

# How the rival decides in play. These need no new model.
online:
  alert_below: -100          # It reconsiders when its lead in health since the last alert is below this.
  # threshold: 0.7           # Give one to replace the calibrated similarity threshold.
  most_profiles: 12          # Past this, the profile that has gone unmatched longest is forgotten.
  features_since_alert: no   # With no, features are counted from the duel's start.
  first_alert_turn: 8        # DEPARTS FROM THE PAPER, where it is 1: three turns show no style.
  fewest_turns: 10           # DEPARTS FROM THE PAPER, where it is 1: the update divides by at least this.
  drift: 10%                 # cdms-plus: the share of the features that fades on each turn.
  steady_drift: 0.01%        # The same for cdms-steady and cdms-easy, the easier rivals.
