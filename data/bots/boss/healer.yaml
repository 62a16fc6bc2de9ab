# Keeps the team standing, and attacks when there is nothing to mend.
version: 1
name: healer
mode: boss
style: support
weights: {heal: 0.78, fireball: 0.11, slash: 0.04, snowblast: 0.06, wait: 0.01}
when:
  - {warning: yes, chance: 95%, weights: {evade: 1, walk: 0.02}}
  - {mark: raging, chance: 85%, weights: {heal: 1}}
  - {ally_health_below: 40%, chance: 70%, weights: {heal: 1}}
  - {health_below: 40%, chance: 70%, weights: {heal: 1}}
  - {target: boss, chance: 2%, weights: {target: 1}}
