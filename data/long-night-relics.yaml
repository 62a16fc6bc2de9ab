# The abilities and relics of The Long Night, and what its encounters have in common.
# docs/boards.md explains the keys.
version: 1

player: {health: 7, move: 4, uses: 2, abilities: [slash]}
ally: {health: 3, move: 3, abilities: [snare, expose, goad, nudge]}
defend: {health: 9, shared: yes, passable: yes, count: 3}
numbers: {friendly_fire: 3, collision: 1, hazard: 3, exposure: 1, goading: 3, stun: 1, mending: 1, reforged: 0, most_health: 9}
difficulties: {easy: 0.8, hard: 1.25}
learning: {steps: 30000, discount: 0.5, health_worth: 5, leader_worth: 8}

abilities:
  slash: {aim: foe, damage: 1, about: Hit a foe beside you.}
  # Each weapon grants two of these: one that moves foes, and a stronger one that costs health.
  cleave: {class: melee, aim: around, damage: 4, drains: yes, about: Hit every foe beside you.}
  shove: {class: melee, aim: line, range: 4, damage: 2, push: 2, about: Hit a foe and push it away.}
  hurl: {class: melee, aim: line, range: 4, damage: 4, drains: yes, about: Throw an axe at the first foe in a line.}
  whirl: {class: melee, aim: around, damage: 2, push: 1, about: Hit and push every foe beside you.}
  bolt: {class: ranged, aim: line, nearest: 2, range: 5, pierces: yes, damage: 3, drains: yes, about: "Hit the first foe in a line, and all behind it."}
  knock: {class: ranged, aim: line, range: 4, damage: 2, push: 1, about: Shoot a foe back.}
  spear: {class: ranged, aim: line, range: 4, pierces: yes, damage: 4, drains: yes, about: "Stab a foe, and the whole line behind it."}
  hook: {class: ranged, aim: line, range: 5, damage: 2, pull: 2, about: Hit a foe and pull it closer.}
  swap: {class: healer, aim: line, range: 2, swap: yes, about: Change places with a foe.}
  ward: {class: healer, aim: friend, range: 1, shield: 1, thorns: 1, rests: yes, drains: yes, about: Shield a friend. Its attackers are hurt.}
  turn: {class: healer, aim: line, range: 3, turn: yes, drains: yes, about: Turn a foe's attack around.}
  flip: {class: healer, aim: line, range: 3, damage: 1, toss: yes, about: Hurt a foe and put it on your other side.}
  freeze: {aim: foe, range: 3, rests: yes, freeze: yes, about: "Stun a foe within 3 tiles, but not two turns running."}
  push: {aim: foe, rests: yes, push: 1, about: "Push a foe beside you, but not two turns running."}
  # The ally's.
  snare: {aim: tile, range: 2, snare: yes, about: A foe dies if you move it to stop on this tile.}
  expose: {aim: foe, range: 2, expose: yes, about: Your first blow on this foe does more.}
  goad: {aim: foe, range: 2, goad: yes, about: "This foe strikes first, and hits other foes harder."}
  nudge: {aim: foe, nudge: yes, about: "Move a foe back 1 tile, onto plain floor."}

relics:
  greatsword: {name: Greatsword, class: melee, grants: [cleave, shove]}
  twin-axes: {name: Twin Axes, class: melee, grants: [hurl, whirl]}
  longbow: {name: Longbow, class: ranged, grants: [bolt, knock]}
  harpoon: {name: Harpoon, class: ranged, grants: [spear, hook]}
  pilgrim-staff: {name: Pilgrim's Staff, class: healer, grants: [swap, ward]}
  silver-mirror: {name: Silver Mirror, class: healer, grants: [turn, flip]}
  winged-boots: {name: Winged Boots, flies: yes, move: -1, about: "You move 1 tile less, but over foes and pits."}
  anchor: {name: Anchor, repeats: yes, if_still: 3, health: 2, about: "2 more health. If you do not move all turn, your second ability costs nothing, may be a repeat, and does 3 more if it is your weapon's."}
  feather: {name: Feather, retreats: yes, move: 2, about: "You move 2 tiles farther, and may keep your move until after both abilities."}
  caltrops: {name: Caltrops, traps: yes, move: 2, about: "You move 2 farther, and the tile that you leave holds a snare for that turn."}
  gauntlet: {name: Gauntlet, power: 1, push: 1, slams: 1, about: "Your weapon's blows do 1 more and push 1 tile more, and your collisions do 1 more."}
  iron-ball: {name: Iron Ball, grants: push, slams: 2, bowls: yes, about: "Your collisions do 2 more, and send the other foe 2 tiles on."}
  frost-shard: {name: Frost Shard, grants: freeze}
  sickle: {name: Sickle, culls: 1, about: A foe that your blow leaves with 1 health dies.}
  powder-keg: {name: Powder Keg, explodes: 3, move: 1, about: "You move 1 farther. A foe that your weapon kills outright explodes, for 3 damage to each foe within 2 tiles."}
  blood-pact: {name: Blood Pact, spites: 6, about: "A foe that strikes you takes 6 damage first. If that kills it, you are not hurt."}
  buckler: {name: Buckler, shelters: 1, health: -2, about: "Hits do 1 less to each friend beside where you stop, but you have 2 less health."}
  lantern-oil: {name: Lantern Oil, absorbs: 2, about: "In each fight, the first two attacks on what you defend do nothing."}
  pennant: {name: Pennant, stuns: 1, about: A set-up that works stuns foes 1 tile farther away.}
  spyglass: {name: Spyglass, move: 1, range: 1, if_running: 2, about: "You move 1 farther. Your weapon aims 1 farther, and does 2 more after a move that ends 3 or more tiles away."}
