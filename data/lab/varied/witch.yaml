# Hexes, waits behind its guard while the hex works, and shoots when focused.
version: 1
name: witch
mode: duel
weights: {hex: 0.45, strike: 0.35, energize: 0.2}
when:
  - {status: focused, chance: 85%, weights: {ranged: 1}}
  - {mark: hexed, weights: {guard: 0.6, focus: 0.3, strike: 0.1}}
