# Every action alike.
version: 1
name: dice
mode: duel
weights: {advance: 1, retreat: 1, strike: 1, lunge: 1, shoot: 1, volley: 1, guard: 1, hex: 1, cleanse: 1, focus: 1, energize: 1}
