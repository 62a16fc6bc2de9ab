# The tour. To write chapters of your own, see docs/teaching.md.
version: 1
chapters:
  - title: An ally who does not know you
    paper: IMPLANT paper, "Automatic MDP Specification", Algorithm 1
    code: ai/mdp/sweeping.py
    mode: boss
    agent: implant
    steps:
      - say: >-
          This is Cog, your ally. Nobody wrote rules for it. It played millions of practice turns,
          and kept a table of how good each move is in each situation. That is the policy
          of a Markov decision process, or MDP. It knows the fight well, and knows nothing of you.
      - play: Fight the golem for a few turns. Press 4 for a fireball. Below is the move that Cog has picked.
        cards: [fireball, evade, wait]
        turns: 4
        show: move
      - say: >-
          Cog's best trick needs you. It can freeze the golem, for a sword to shatter. Or it can
          expose the golem, for a fireball to pierce. Each set-up lasts one turn, so it is wasted
          on the wrong partner.
      - bet: A bot who loves the sword takes your place. How many of their fights will the pair win?
        sides: [{label: Cog and a sword fighter, bot: melee}]
        cuts: [50, 80]
        fights: 500
        expect: 1
        why: >-
          Cog learned beside partners of every kind, so it plays for the average one. It cannot
          tell which set-up this partner would finish. It needs a model of the player.

  - title: "The TAP: a record of you"
    paper: IMPLANT paper, "Tactical Agent Personality", equation 3
    code: ai/implant/tap.py
    mode: boss
    agent: implant-tap
    steps:
      - say: >-
          So Cog starts to keep a record: one weight for each of your abilities. When you use
          one, its weight grows and the others shrink. Together they make 100%. The
          paper calls this your Tactical Agent Personality, or TAP. It starts blank.
        show: tap
      - play: Throw three fireballs (press 4), and watch your TAP.
        cards: [fireball, evade, wait]
        turns: 3
        show: tap
      - play: Now change your ways. Use any of these cards, by its number, and watch the fireball's weight fade.
        cards: [slash, cyclone, snowblast, heal, evade, wait]
        turns: 3
        show: tap
      - bet: >-
          A bot fights with its sword for 14 turns, and then from afar for 5. How much of its TAP
          is still the sword's slash?
        sides: [{label: Sword and then fireballs, bot: "melee:ranged@15"}]
        measure: tap
        action: slash
        turn: 19
        cuts: [10, 50]
        fights: 100
        expect: 2
        why: >-
          A plain count would leave the sword well ahead. But with each new move, the older ones
          are multiplied by a number below 1, the decay. So the TAP shows what you do lately.

  - title: "The belief: what kind of player?"
    paper: IMPLANT paper, "The TAP Belief State"
    code: ai/implant/belief.py
    mode: boss
    agent: implant-tap
    steps:
      - say: >-
          Cog cannot see your style, only your moves. So from the TAP it works out a chance for
          each style: melee, ranged or support. Those chances are its belief. A plan made with a
          belief about something hidden is that of a partially observable MDP, or POMDP.
        show: belief
      - play: It starts unsure. Keep to the fireball (4), and watch it make up its mind.
        cards: [fireball, evade, wait]
        turns: 5
        show: belief
      - bet: >-
          Two Cogs watch a sword fighter turn into an archer. One has a short memory, and the other
          a long one. Which takes more turns to believe it?
        sides:
          - {label: Short memory (decay 0.5), bot: "melee:ranged@15", set: {tap_decay: 0.5}}
          - {label: Long memory (decay 0.95), bot: "melee:ranged@15", set: {tap_decay: 0.95}}
        measure: notice
        class: ranged
        turn: 15
        fights: 100
        expect: 2
        why: >-
          The belief rests on the TAP, and a long memory is still full of the sword. A short one
          has its own price: a single odd move can swing it.

  - title: "The integrator: two lists, one move"
    paper: IMPLANT paper, "IMPLANT Architecture", equation 2
    code: ai/implant/integrator.py
    mode: boss
    agent: implant-tap
    steps:
      - say: >-
          Cog now has two advisers. The MDP lists the moves that suit the fight. The POMDP lists
          the moves that suit you. The Action Integrator keeps the moves that are on both lists,
          or on either if they share none. Of those it takes the one that it expects to earn
          most, nudged by small weights that it learns as it plays.
        show: integrator
      - play: Throw fireballs (4). After each, read how the two lists become one move.
        cards: [fireball, evade, wait]
        turns: 7
        show: integrator
      - bet: On how many of its turns does knowing the player change Cog's move?
        sides: [{label: Cog and a sword fighter, bot: melee}]
        measure: changed
        cuts: [25, 60]
        fights: 100
        expect: 1
        why: >-
          On most turns the fight decides: dodge, heal, get in range. Knowing you matters when
          several moves are good, and one of them is a set-up that you would finish.

  - title: A rival's profiles
    paper: CDMS paper, the Profile Manager, Figures 2 and 3
    code: ai/cdms/matching.py, ai/cdms/manager.py
    mode: duel
    agent: cdms-plus
    steps:
      - say: >-
          Vesper wants to beat you. She keeps fading counts of your kinds of move, and compares them with
          stored profiles of players, such as Swordsman and Archer. A match of 1 means the very
          same mix. If the closest profile passes a threshold, she looks up which of her ways of
          playing has done best against it, and switches to that. This is a Composite Decision Making
          System, or CDMS.
      - play: You both choose in secret. Guard beats strike, strike beats shoot, and shoot beats guard. Strike (3) each turn.
        cards: [strike]
        turns: 4
        show: profiles
      - say: >-
          Her ways of playing are called decision systems. Each profile holds a weight for each
          system, which says how well it has done against such players, and she prefers the
          highest. When she is losing badly, an alert makes her think again: she updates that
          profile's weights, or files a new profile if none fits you.
        show: profiles
      - bet: A bot is a swordsman for 11 turns, and then an archer. How many turns until she reads it as one?
        sides: [{label: Vesper, bot: "melee:ranged@12"}]
        measure: notice
        class: ranged
        turn: 12
        cuts: [3, 12]
        fights: 100
        expect: 2
        why: >-
          Her counts fade, much as the TAP does. The new moves must outweigh what is left of the
          old ones before another profile comes out on top.

  - title: Fooling her
    paper: CDMS paper, the Monitor, Figure 1
    code: ai/cdms/monitor.py, game/duel/agents/overtrust.py
    mode: duel
    agent: cdms-steady
    steps:
      - say: Whoever acts on a model of you can be led by it. Show her a habit, wait until she counts on it, and then break it.
      - play: "Lay the bait: strike (3), until she expects it."
        cards: [strike]
        turns: 4
        show: forecast
      - play: >-
          Mostly she will guard against your blade, and a guard stops no arrow. Now shoot (5). On
          some turns she moves at random instead, to stay hard to read.
        cards: [shoot]
        turns: 4
        show: forecast
      - bet: >-
          The paper's own rival keeps to one script until it is losing. A trickster bot watches what it
          does, and plays the answer. How many duels does the rival win?
        sides: [{label: The paper's rival, agent: cdms, bot: trickster}]
        cuts: [20, 50]
        fights: 300
        expect: 1
        why: >-
          Adapting is not enough if you can be read in turn. So the game's hardest rival mixes its
          moves, and leans on its model of you only while that has been paying.

  - title: What knowing you is worth
    paper: IMPLANT paper, its experiment, Figures 4 and 5
    code: ai/implant/network.py, ai/values/network.py
    mode: boss
    agent: implant-plus
    steps:
      - say: >-
          A fair test needs a strong opponent. So far Cog has used the paper's tables. Here are two
          better Cogs, each with a small neural network that learned in the same way, for just as
          long. One is given your TAP, and the other is blind to it. The workshop calls them
          implant-plus and implant-blind.
      - play: This is the one who reads you. Play as you like, and see when it differs from its blind self.
        turns: 6
        show: move
      - bet: Beside a bot who keeps to the sword, which of them wins more fights?
        sides:
          - {label: The one who reads you, bot: melee}
          - {label: The blind one, bot: melee, agent: implant-blind}
        fights: 600
        expect: 1
        why: A habit can be planned for. The more that a player keeps to one, the more it pays to know it.
      - bet: Now the bot draws its kind of move afresh on every turn, with no favourite. Which wins more?
        sides:
          - {label: The one who reads you, mix: {melee: 1, ranged: 1, support: 1}}
          - {label: The blind one, mix: {melee: 1, ranged: 1, support: 1}, agent: implant-blind}
        fights: 600
        expect: [2, 3]
        why: >-
          There is no habit to find, so knowing this player gains nothing. It can even cost a
          little, when Cog takes a run of luck for a style.
      - say: >-
          You have met the TAP, the belief, the integrator and a rival's profiles. Next is the
          workshop, where you can turn their knobs. A first question for it: which decay suits a
          player who keeps changing style, and how sure can you be? On its second page, make B the
          same as A, have the bot change back and forth, and then change one side's decay.
