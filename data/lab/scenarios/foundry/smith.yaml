# Hammers what is next to it.
version: 1
name: smith
mode: boss
weights: {hammer: 0.85, rivet: 0.1, turn: 0.05}
when:
  - {warning: yes, chance: 90%, weights: {roll: 1, walk: 0.02}}
  - {mark: cracked, chance: 80%, weights: {hammer: 1}}
