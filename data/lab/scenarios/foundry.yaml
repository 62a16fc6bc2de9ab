# A test of the ally's learner, which was finished first. Small numbers, a short fight, friendly
# fire, a poison, and no healer. It has no `learning` section.
version: 1
mode: boss
name: The Foundry
map: |
  .........
  .H..B..H.
  ...O.O...
  .........
  ..O...O..
  ...P.A...
  .........
turn_limit: 32
friendly_fire: yes
player: {name: You, health: 26}
ally: {name: Cog, health: 22, revives: 0}
boss:
  name: Smelter
  health: 190
  damage: 2
  switches_every: 4
  fury_from: 22
  fury_growth: 25%
  attacks:
    pour: {shape: cross, centre: boss, radius: 4, damage: 6}
    stamp: {shape: square, centre: target, radius: 1, damage: 5}
  phases:
    - {name: Warm, every: 5, attacks: [stamp, pour]}
    - {name: White hot, below: 50%, every: 3, attacks: [pour, stamp]}
helpers:
  - {name: Bellows, health: 8, damage: 0, range: 2, mends: 2}
  - {name: Tongs, health: 6, damage: 1}
abilities:
  turn: {aim: self, retarget: yes}
  hammer: {class: smith, aim: foe, range: 1, damage: 4, double: 15%}
  rivet: {class: gunner, aim: foe, range: 4, damage: 3, double: 10%}
  quench: {aim: foe, range: 3, cooldown: 1, damage: 1, status: cracked}
  chalk: {aim: foe, range: 3, cooldown: 1, status: chalked}
  acid: {class: gunner, aim: foe, range: 2, area: 1, cooldown: 4, damage: 2, status: etched}
  roll: {aim: self, cooldown: 1, dash: 2}
statuses:
  cracked: {turns: 1, finisher: {name: Split, class: smith, damage: 7}}
  chalked: {turns: 2, finisher: {name: Bullseye, class: gunner, damage: 9}}
  etched: {turns: 3, drain: 1}
