version: 1
player: {health: 6, move: 3, uses: 2, abilities: [slash]}
ally: {health: 3, move: 3, abilities: [snare, expose, goad, nudge]}
defend: {health: 9, shared: yes}
numbers: {friendly_fire: 1, collision: 1, hazard: 3, exposure: 2, goading: 3, stun: 1, mending: 1, reforged: 0, most_health: 30}
difficulties: {easy: 0.8, hard: 1.25}
learning: {steps: 10000, health_worth: 5, leader_worth: 8}
abilities:
  slash: {aim: foe, damage: 1}
  chop: {class: melee, aim: foe, damage: 3}
  shove: {class: melee, aim: line, range: 2, damage: 1, push: 2}
  dart: {class: ranged, aim: line, range: 4, damage: 2}
  torch: {class: ranged, aim: tile, range: 1, fire: yes}
  swap: {class: healer, aim: line, range: 3, damage: 1, swap: yes}
  mend: {class: healer, aim: friend, range: 2, heal: 2}
  flip: {aim: line, range: 2, rests: yes, toss: yes}
  snare: {aim: tile, range: 2, snare: yes}
  expose: {aim: foe, range: 2, expose: yes}
  goad: {aim: foe, range: 2, goad: yes}
  nudge: {aim: foe, nudge: yes}
relics:
  axe: {name: Axe, class: melee, grants: [chop, shove]}
  sling: {name: Sling, class: ranged, grants: [dart, torch]}
  staff: {name: Staff, class: healer, grants: [swap, mend]}
  lever: {name: Lever, grants: [flip]}
  anchor: {name: Anchor, repeats: yes, if_still: 1}
  feather: {name: Feather, retreats: yes}
  caltrops: {name: Caltrops, traps: yes}
  ball: {name: Ball, slams: 4, bowls: yes}
  sickle: {name: Sickle, culls: 1}
  pact: {name: Pact, spites: 2}
  oil: {name: Oil, absorbs: 1}
  pennant: {name: Pennant, stuns: 1}
  buckler: {name: Buckler, shelters: 1}
