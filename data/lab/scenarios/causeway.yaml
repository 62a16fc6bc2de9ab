# A test of the ally's learner, which was finished first. Large numbers, a narrow map, a boss that
# shoots and has no helper, a shield, and four classes. It has no `learning` section.
version: 1
mode: boss
name: The Causeway
map: |
  ...O.......O...
  .P.............
  .......O.....B.
  .A.............
  ...O.......O...
turn_limit: 45
player: {name: You, health: 900}
ally: {name: Cog, health: 1200, revives: 2, revive_health: 300}
boss:
  name: Tide Warden
  health: 7000
  damage: 70
  range: 4
  switches_every: 5
  fury_from: 30
  fury_growth: 20%
  attacks:
    breaker: {shape: cross, centre: target, radius: 3, damage: 240}
    undertow: {shape: square, centre: boss, radius: 3, safe_within: 1, damage: 200}
    spray: {shape: square, centre: target, radius: 1, damage: 180}
  phases:
    - {name: Ebb, every: 5, attacks: [spray, undertow]}
    - {name: Flood, below: 60%, every: 4, attacks: [breaker, spray, undertow]}
abilities:
  pike: {class: lancer, aim: foe, range: 2, damage: 140}
  sling: {class: slinger, aim: foe, range: 6, damage: 100, double: 25%}
  curse: {class: hexer, aim: foe, range: 4, damage: 110}
  salve: {class: medic, aim: friend, range: 4, cooldown: 1, heal: 110}
  trip: {aim: foe, range: 3, cooldown: 2, damage: 30, status: tripped}
  flare: {aim: foe, range: 6, cooldown: 2, damage: 20, status: lit}
  brand: {aim: foe, range: 4, cooldown: 3, cost: 40, status: branded}
  ward: {class: medic, aim: friend, range: 4, cooldown: 4, status: warded}
  leap: {aim: self, cooldown: 2, dash: 3}
statuses:
  tripped: {turns: 1, deals: 70%, finisher: {name: Skewer, class: lancer, damage: 230}}
  lit: {turns: 2, finisher: {name: Snipe, class: slinger, damage: 280}}
  branded: {turns: 2, takes: 115%, finisher: {name: Doom, class: hexer, damage: 340}}
  warded: {turns: 2, takes: 50%}
