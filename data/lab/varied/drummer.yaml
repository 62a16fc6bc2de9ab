# A fixed loop.
version: 1
name: drummer
mode: duel
sequence: [physical, guard, ranged, ranged, energize, guard, physical]
