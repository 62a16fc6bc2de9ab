# A second boss fight. To make your own from a copy of this file, see docs/scenarios.md.
# The folder beside it, of the same name, holds a bot for its fourth class.
version: 1   # Of the file's format.
mode: boss   # boss or duel.
name: The Drowned Mire   # Its title, and what the menu says `about` it.
about: >-
  A short, busy fight with a toad that spits from afar, amid a swarm that keeps coming back.
  A fourth style: douse a foe, then spark it.
look: mire   # The art for the floor and the foes: vault or mire.

# . floor   O pillar   P player   A ally   B boss   H helper
# Units walk north, east, south and west. For range a diagonal counts as one tile.
# Pillars block walking and sight, and shelter from the boss's big attacks.
map: |
  OO.......OO
  O..H.B.H..O
  ...........
  ..O.....O..
  .....H.....
  ..O.....O..
  ...........
  O...P.A...O
  OO.......OO

turn_limit: 50      # The water closes over after this turn, and the fight is lost.
friendly_fire: no   # With yes, area attacks hurt the other hero too.

# Each unit has a `name` to show and its full `health`. The fight is lost when the player falls.
player: {name: You, health: 100}
ally:
  name: Cog
  health: 100
  revives: 1          # How often a heal can stand a fallen ally up again,
  revive_health: 30   # and with how much health.

boss:
  name: Toad King
  health: 860
  damage: 8           # Its plain blow, after a step toward its target,
  range: 3            # which must be within this many tiles.
  switches_every: 3   # Turns between changes of target.
  fury_from: 24       # From this turn on,
  fury_growth: 12%    # the foes' damage grows by this much each turn.
  # Big attacks are announced a turn ahead. Each deals its `damage` over a `shape` (square or cross)
  # of some `radius` from its `centre` (boss or target), and may spare the tiles `safe_within` of it.
  attacks:
    tongue: {shape: cross, centre: boss, radius: 8, damage: 34}
    flop: {shape: square, centre: boss, radius: 1, damage: 34}
    bile: {shape: cross, centre: target, radius: 1, damage: 50}
    whirlpool: {shape: square, centre: target, radius: 2, safe_within: 1, damage: 34}
  # A phase starts `below` a share of the boss's health. It makes a big attack `every` so many
  # turns, taking its `attacks` in order. With `revives_helpers` it stands the fallen ones up.
  phases:
    - {name: Lurking, every: 4, attacks: [bile, tongue]}
    - {name: Spawning, below: 70%, every: 4, attacks: [bile, whirlpool, bile, flop, tongue], revives_helpers: yes}
    - {name: Thrashing, below: 35%, every: 3, attacks: [bile, tongue, bile, whirlpool, flop], revives_helpers: yes}

# One helper for each H on the map, in reading order. It deals its `damage`, from within its `range`,
# to the hero that the boss is not after. These do not mend the boss, as one with `mends` would.
helpers:
  - {name: Midge, health: 14, damage: 4, range: 1}
  - {name: Gnat, health: 14, damage: 4, range: 1}
  - {name: Skeeter, health: 14, damage: 4, range: 1}

# The player and the ally have the same abilities.
#   about     what the screen says of it
#   class     the style that using it shows. Each class becomes a state of the POMDP.
#   aim       foe: your target, and foes within `area` of it     around: every foe in range
#             friend: the hero who needs it most                 self: you
#   range     the most tiles to what it is aimed at
#   cooldown  turns to wait before using it again
#   double    the chance of double damage or healing
# Its effects are any of these.
#   damage    health taken from each foe hit      heal      health given to a hero
#   status    left on whoever it touches          cost      health that its user pays
#   dash      steps taken toward safety           retarget  yes: turn to the next foe
# docs/scenarios.md has more, for abilities and big attacks: push, pull, shield, hazard and summons.
abilities:
  target:
    about: Turn to the next foe, and hit it harder next turn.
    aim: self
    retarget: yes
    status: keen
  slash:
    about: A heavy blow on a foe next to you.
    class: melee
    aim: foe
    range: 1
    damage: 18
    double: 10%
  cyclone:
    about: Spin, exposing nearby foes to your partner's next ranged hit.
    class: melee
    aim: around
    range: 3
    cooldown: 2
    damage: 3
    double: 20%
    status: exposed
  fireball:
    about: Burn a foe that you can see.
    class: ranged
    aim: foe
    range: 5
    damage: 12
    double: 20%
  snowblast:
    about: Freeze nearby foes, for your partner's next melee hit to shatter.
    class: ranged
    aim: around
    range: 3
    cooldown: 2
    damage: 3
    double: 30%
    status: brittle
  heal:
    about: Mend whoever needs it most, or stand a fallen ally up.
    class: support
    aim: friend
    range: 6
    heal: 6
    double: 10%
  rage:
    about: Pay health to hit harder. Your partner's heal unleashes it in one burst.
    aim: self
    cooldown: 2
    cost: 14
    status: raging
  evade:
    about: Roll two steps, out of an announced attack or away from the boss.
    aim: self
    cooldown: 2
    dash: 2
  spark:
    about: Lightning that leaps from your target to the foes near it.
    class: storm
    aim: foe
    range: 3
    area: 2
    damage: 9
    double: 20%
  douse:
    about: Drench a foe, for your partner's next spark to electrify.
    aim: foe
    range: 4
    cooldown: 2
    damage: 3
    status: drenched

# A status lasts for `turns` after the one in which it is applied. It can multiply the damage that
# its bearer `deals` or `takes`, or `drain` health every turn. One with a `finisher` is a set-up:
# an ability of that `class` spends it for extra `damage`, but only when the other hero uses it.
statuses:
  brittle:
    turns: 1
    finisher: {name: Shatter, class: melee, damage: 25}
  exposed:
    turns: 1
    finisher: {name: Pierce, class: ranged, damage: 40}
  raging:
    turns: 1
    deals: 150%
    finisher: {name: Unleash, class: support, damage: 84}
  drenched:
    turns: 1
    finisher: {name: Electrify, class: storm, damage: 40}
  keen:
    turns: 1
    deals: 150%

# What --difficulty multiplies the foes' health and damage by. It needs no new model.
difficulties:
  easy: {health: 75%, damage: 60%}
  normal: {health: 100%, damage: 100%}
  hard: {health: 108%, damage: 112%}

# What build_model is given. A change here, or to any number above, calls for a new model.
learning:
  steps_per_style: 2000000   # Simulated turns for each style's MDP. The value network gets twice this.
  # implant-plus and implant-blind use none of the rest but tap_decay. It is for the paper's allies.
  discount: 0.85             # What next turn's reward is worth now. Nearer 1, they plan further.
  # Their reward is the damage done to the boss, plus
  helper_worth: 2      # this for each point of damage to a helper, less
  health_worth: 1.5    # this on average for each point that a hero loses (more when it is low),
  turn_cost: 20        # this for each turn,
  loss_penalty: 50     # and this for a defeat; up to twice as much if the boss is unhurt.
  style_drift: 3%      # The POMDP's chance, each turn, that the player takes up a new style.
  tap_decay: 0.82      # What is left of the TAP's older entries after each new one. Needs no new model.
  sees_player_reach: yes   # Whether the world state says if the player stands next to their target.

# How the ally decides in play. These need no new model.
online:
  epsilon: 2%           # The chance of a random choice among the candidates.
  step_size: 0.01       # How fast the online weights learn (the paper's alpha),
  weight_limit: 1.0     # and how far they may move, in the units of the ally's values.
  no_style_prior: 15%   # The prior probability that the player has no favourite style.
  prompted_weight: 0.3  # As evidence of style, a finisher that a set-up asked for counts this much,
  ignored_weight: 1.4   # and passing a set-up by counts this much.
