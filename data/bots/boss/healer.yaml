# Keeps the team standing, and attacks when there is nothing to mend.
version: 1
name: healer
mode: boss
style: support
weights: {heal: 0.72, fireball: 0.18, slash: 0.05, snowblast: 0.03, wait: 0.02}
when:
  - {warning: yes, chance: 85%, weights: {evade: 1, walk: 0.1}}
  - {mark: raging, chance: 70%, weights: {heal: 1}}
  - {ally_health_below: 40%, chance: 70%, weights: {heal: 1}}
  - {health_below: 40%, chance: 70%, weights: {heal: 1}}
  - {target: boss, chance: 5%, weights: {target: 1}}
