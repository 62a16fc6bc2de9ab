# Curses, and sometimes looks after the team.
version: 1
name: hexer
mode: boss
weights: {curse: 0.75, sling: 0.08, salve: 0.12, ward: 0.05}
when:
  - {warning: yes, chance: 90%, weights: {leap: 1, walk: 0.02}}
  - {mark: branded, chance: 80%, weights: {curse: 1}}
