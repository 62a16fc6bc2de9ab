# The paper's PDMS1: closes in and strikes.
version: 1
name: melee
mode: duel
style: physical
weights: {strike: 0.56, lunge: 0.18, shoot: 0.05, guard: 0.07, hex: 0.03, focus: 0.04, energize: 0.07}
when:   # The first rule that holds, and passes its chance, replaces the weights for that turn.
  - {distance_at_least: 2, chance: 30%, weights: {advance: 1}}   # 1 is the closest distance.
  - {status: hexed, health_below: 50%, chance: 15%, weights: {cleanse: 1}}
