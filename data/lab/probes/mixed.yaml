# Strikes, shoots and guards in equal parts.
version: 1
name: mixed
mode: duel
weights: {physical: 0.28, ranged: 0.28, guard: 0.28, hex: 0.08, energize: 0.08}
