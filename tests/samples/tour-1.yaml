version: 1
chapters:
  - title: Exploration
    paper: IMPLANT paper, equation 2
    code: ai/implant/integrator.py
    mode: boss
    agent: implant-tap
    steps:
      - say: Now and then the ally tries a move at random.
      - play: Throw two fireballs (4).
        cards: [fireball, wait]
        turns: 2
        show: integrator
      - bet: Which ally wins more?
        sides:
          - {label: Never explores, bot: melee, set: {epsilon: "0"}}
          - {label: Always explores, mix: {melee: 1}, set: {epsilon: "1"}}
        measure: score
        fights: 10
  - title: Forecasts
    mode: duel
    steps:
      - bet: How many of a swordsman's moves does she call?
        sides: [{label: Vesper, agent: cdms-plus, bot: melee}]
        measure: forecast
        cuts: [10, 99]
        fights: 10
        expect: 2
        why: A habit can be forecast.
