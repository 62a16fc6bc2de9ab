# Closes in with the pike.
version: 1
name: lancer
mode: boss
weights: {pike: 0.85, sling: 0.08, salve: 0.07}
when:
  - {warning: yes, chance: 90%, weights: {leap: 1, walk: 0.02}}
  - {mark: tripped, chance: 80%, weights: {pike: 1}}
