version: 1
mode: boss
name: The Cinder Vault
map: |
  .............
  ..O.......O..
  .....B..H....
  .............
  ...O.....O...
  .............
  .....P.A.....
  ..O.......O..
  .............
turn_limit: 80
friendly_fire: no
player: {name: You, health: 100}
ally:
  name: Cog
  health: 100
  revives: 1
  revive_health: 30
boss:
  name: Cinder Golem
  health: 1300
  damage: 7
  switches_every: 6
  fury_from: 42
  fury_growth: 15%
  attacks:
    slam: {shape: square, centre: target, radius: 1, damage: 22}
    sweep: {shape: square, centre: boss, radius: 1, damage: 22}
    shockwave: {shape: square, centre: boss, radius: 4, safe_within: 1, damage: 16}
    fissure: {shape: cross, centre: target, radius: 6, damage: 22}
  phases:
    - {name: Waking, every: 6, attacks: [slam, shockwave]}
    - {name: Burning, below: 66%, every: 5, attacks: [sweep, fissure, slam]}
    - {name: Molten, below: 33%, every: 4, attacks: [fissure, shockwave, slam], revives_helpers: yes}
helpers:
  - {name: Wisp, health: 50, damage: 3, range: 3, mends: 5}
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
    range: 2
    cooldown: 2
    damage: 6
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
    damage: 5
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
    cost: 10
    status: raging
  evade:
    about: Roll two steps, out of an announced attack or away from the boss.
    aim: self
    cooldown: 2
    dash: 2
statuses:
  brittle:
    turns: 1
    finisher: {name: Shatter, class: melee, damage: 28}
  exposed:
    turns: 1
    finisher: {name: Pierce, class: ranged, damage: 35}
  raging:
    turns: 1
    deals: 150%
    finisher: {name: Unleash, class: support, damage: 66}
  keen:
    turns: 1
    deals: 150%
difficulties:
  easy: {health: 78%, damage: 70%}
  normal: {health: 100%, damage: 100%}
  hard: {health: 104%, damage: 108%}
learning:
  steps_per_style: 10000
  discount: 0.85
  helper_worth: 4
  health_worth: 2.25
  turn_cost: 20
  loss_penalty: 50
  style_drift: 3%
  tap_decay: 0.82
  sees_player_reach: yes
online:
  epsilon: 2%
  step_size: 0.01
  weight_limit: 1.0
  no_style_prior: 15%
  prompted_weight: 0.3
  ignored_weight: 1.4
