# The abilities and relics of every board fight. A scenario can add to them; see docs/boards.md.
version: 1

abilities:
  # The player always has these three.
  slash: {class: melee, aim: foe, damage: 1, about: Hit a foe beside you.}
  shoot: {class: ranged, aim: line, nearest: 2, range: 5, damage: 1, about: Hit the first foe in a line.}
  ward:
    {class: healer, aim: friend, range: 2, shield: 1, thorns: 0,
     about: "Shield yourself or a friend. Each foe that hits the shield is hurt."}
  # Each weapon grants one of these.
  shove: {class: melee, aim: foe, damage: 0, rests: yes, push: 2, about: Hit a foe and push it away.}
  whirl: {class: melee, aim: around, damage: 0, rests: yes, push: 1, about: Hit and push every foe beside you.}
  bolt:
    {class: ranged, aim: line, nearest: 2, range: 5, pierces: yes, damage: 0, rests: yes, push: 1,
     about: "Hit and push the first foe in a line, and all those behind it."}
  hook: {class: ranged, aim: line, nearest: 2, range: 5, damage: 1, rests: yes, pull: 2, about: Hit a foe and pull it in.}
  swap: {class: healer, aim: line, range: 3, damage: 0, rests: yes, swap: yes, about: Hurt a foe and change places with it.}
  turn: {class: healer, aim: line, range: 2, damage: 0, rests: yes, turn: yes, about: Hurt a foe and turn its attack around.}
  # The ally's.
  jab: {aim: foe, range: 3, damage: 1, about: A small hit.}
  sunder: {aim: around, range: 3, sets_up: melee, about: Sets up melee on every foe near.}
  spotlight: {aim: around, range: 3, sets_up: ranged, about: Sets up ranged on every foe near.}
  brand: {aim: around, range: 3, sets_up: healer, about: Sets up healer on every foe near.}

relics:
  greatsword: {name: Greatsword, class: melee, power: 4, move: 1, grants: shove, about: "Drive foes into walls, pits and each other."}
  twin-axes: {name: Twin Axes, class: melee, power: 4, move: 1, grants: whirl, about: Step into the crowd and scatter it.}
  longbow: {name: Longbow, class: ranged, power: 5, grants: bolt, about: Line foes up and hit them all.}
  harpoon: {name: Harpoon, class: ranged, power: 5, grants: hook, about: Drag foes off their aim.}
  pilgrim-staff: {name: Pilgrim's Staff, class: healer, power: 3, grants: swap, about: Put a foe where the blow will land.}
  silver-mirror: {name: Silver Mirror, class: healer, power: 3, grants: turn, about: Turn attacks back on the foes.}
  winged-boots: {name: Winged Boots, flies: yes, about: "You move over foes, pits and whatever you defend."}
  anchor: {name: Anchor, if_still: 3, about: Your strong class does 3 more on a turn when you do not move.}
  feather: {name: Feather, if_running: 2, about: Your strong class does 2 more when you end your move 3 or more tiles from where it began.}
  pennant: {name: Pennant, if_beside_ally: 2, about: Your strong class does 2 more when you stand beside your ally.}
  blood-pact: {name: Blood Pact, if_threatened: 2, about: Your strong class does 2 more when you stand where an attack is aimed.}
  spyglass: {name: Spyglass, range: 1, about: "Your strong class reaches 1 tile farther, except with whirl."}
  gauntlet: {name: Gauntlet, push: 2, about: Your strong class pushes each foe that it hurts 2 tiles.}
  tinderbox: {name: Tinderbox, ignites: yes, about: Your strong class sets fire around each foe that it hurts.}
  frost-shard: {name: Frost Shard, freezes: yes, about: "A combo freezes its target and the foes beside it, so that they do not attack."}
  powder-keg: {name: Powder Keg, explodes: 3, about: "A foe that your strong class kills outright explodes, for 3 damage to each foe within 2 tiles."}
  lantern-oil: {name: Lantern Oil, mends: 1, about: Each foe that your strong class kills outright mends what you defend by 1.}
  buckler: {name: Buckler, shelters: 2, about: Hits do 2 less to each friend that you stand beside.}
  wound: {name: Wound, health: -1, drafted: no, about: "You lost a duel, and start each fight with 1 health less."}
