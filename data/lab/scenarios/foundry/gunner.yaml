# Shoots, and now and then throws acid.
version: 1
name: gunner
mode: boss
weights: {rivet: 0.8, acid: 0.1, hammer: 0.04, turn: 0.06}
when:
  - {warning: yes, chance: 90%, weights: {roll: 1, walk: 0.02}}
  - {mark: chalked, chance: 80%, weights: {rivet: 1}}
