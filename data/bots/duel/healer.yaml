# Guards, mends itself, and lets a hex do the work.
version: 1
name: healer
mode: duel
style: defensive
weights: {guard: 0.55, cleanse: 0.14, hex: 0.1, energize: 0.1, shoot: 0.06, strike: 0.05}
when:
  - {status: hexed, chance: 30%, weights: {cleanse: 1}}
  - {health_below: 30%, chance: 20%, weights: {cleanse: 1, energize: 0.3}}
