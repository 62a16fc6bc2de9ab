version: 1
mode: boss
rules: board
equipment: equipment-1.yaml
name: The Ford
look: quay
map: |
  X.X.X
  .D.D.
  ~.P.$
  .DA..
goal: hold
turn_limit: 3
objective: {count: 1}
player: {wounds: 1}
defend: {name: Lantern, look: lantern, count: 2, wounds: 2}
foes:
  crab: {name: Crab, look: crab, health: 3, endures: 2, becomes: grub, attack: {damage: 1}}
  grub: {name: Grub, look: grub, health: 2, bursts: yes, attack: {damage: 1}}
waves: {first: [crab, grub], then: [grub], times: 4, every: 1, besiegers: 1}
