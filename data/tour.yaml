# The tour. To write chapters of your own, see docs/teaching.md.
version: 1
chapters:
  - title: "The TAP: Cog's record of you"
    paper: IMPLANT paper, "Tactical Agent Personality", equation 3
    code: ai/implant/tap.py
    mode: boss
    scenario: scenarios/watch.yaml
    relics: [greatsword]
    steps:
      - say: >-
          This is Cog, your ally in The Long Night. It deals no damage. It sets up a move of yours,
          and leaves the finish to you. A set-up that you cannot finish is wasted, and Cog is never
          told what you carry. So it has to learn you, by watching.
      - play: >-
          Cog has moved. Now you: walk (arrows, or click), and use two cards (a number twice, or
          click it and a foe). U undoes. Space ends the turn.
        turns: 1
        show: move
      - say: >-
          Cog keeps one weight for each ability. When you use one, its weight grows and the others
          shrink. The IMPLANT paper calls this record your Tactical Agent Personality, or TAP.
          Here is yours.
        show: tap
      - play: Now use a card that you have not used yet, and end the turn. Watch the older weights fade.
        turns: 1
        show: tap
      - bet: >-
          A bot shoots for three turns, and then takes up your sword for two. How much of its TAP
          is then the sword's shove?
        sides: [{label: A bow and then a sword, bot: "ranged:melee@4", relics: []}]
        measure: tap
        action: shove
        turn: 5
        cuts: [20, 50]
        fights: 10
        expect: 2
        why: >-
          A plain count would give it less. But with each new move, the older ones are multiplied
          by a number below 1, the decay. So the TAP shows what you do lately.

  - title: "The belief: what Cog works out"
    paper: IMPLANT paper, "The TAP Belief State"
    code: game/board/agents/deduction.py, game/board/agents/temperament.py
    mode: boss
    scenario: scenarios/watch.yaml
    relics: [greatsword, gauntlet]
    steps:
      - say: >-
          A TAP says what you did, and the paper's agent goes by that. Cog goes by why you did it. It
          keeps a chance for each weapon and trinket: its belief. After your turn it plays that turn
          again with other relics in your hands, and rules out those that would have gone differently.
        show: relics
      - play: You carry a Greatsword, and a Gauntlet that adds 1 to its blows. Cog knows neither. Shove or cleave a foe, and end the turn.
        turns: 1
        show: relics
      - bet: >-
          A bot carries a Pennant instead, which widens the stun of a set-up that works. In how
          many fights is Cog sure of it after one turn?
        sides: [{label: Greatsword and Pennant, bot: planner, relics: [greatsword, pennant]}]
        measure: deduced
        relic: pennant
        cuts: [33, 66]
        fights: 20
        expect: 1
        why: >-
          The Gauntlet shows in a blow. The Pennant shows only when its wider stun catches a foe,
          and a relic that has changed nothing stays unknown.
      - play: >-
          Cog also looks for blind spots. Play two good turns, using its set-ups or ignoring them,
          and watch. A move that is poor either way tells it little.
        turns: 2
        show: notices
      - bet: >-
          A careless bot never looks at a set-up. After one fight, what chance does Cog give that it
          notices them?
        sides: [{label: A careless bot, bot: careless}]
        measure: notices
        spot: set-ups
        turn: 5
        cuts: [20, 70]
        fights: 30
        expect: 2
        why: >-
          One blow can prove a relic, but a missed set-up may be a slip, and a sprung one may be
          luck. So doubt grows slowly. In a run, Cog takes it on to the next fight.

  - title: "The integrator: two lists, one move"
    paper: IMPLANT paper, "IMPLANT Architecture", equation 2
    code: ai/implant/integrator.py
    mode: boss
    scenario: scenarios/watch.yaml
    relics: [longbow]
    steps:
      - say: >-
          Cog has two advisers, and each plays the turn out in its head. One lists the moves that
          suit a stranger: it solves a Markov decision process, or MDP. The other lists those that
          suit the player of its belief: a partially observable MDP, or POMDP. The Action
          Integrator keeps the moves on both lists, or on either if they share none, and takes the best.
        show: integrator
      - play: Now you have a Longbow. Play two turns, and read how two lists become one move.
        turns: 2
        show: integrator
      - bet: Beside a bot with your bow, on how many turns does the second list change Cog's move?
        sides: [{label: Cog and an archer, bot: planner}]
        measure: changed
        cuts: [20, 65]
        fights: 30
        expect: 2
        why: >-
          Often the board decides. On other turns the best set-up depends on who is to finish it.
          The second adviser also thinks for longer, so this is no fair test. The last chapter has one.

  - title: The paper's own ally
    paper: IMPLANT paper, Algorithm 1 and Figure 3
    code: ai/mdp/sweeping.py, ai/implant/belief.py
    mode: boss
    agent: implant-tap
    steps:
      - say: >-
          This chapter shows the paper's own fight and agent, as we rebuilt them. The expedition uses
          neither. This agent does not search. It played millions of practice turns, and its MDP is a
          table of how good each move is in each situation. Prioritized sweeping fills that table,
          by mending first the entries that are most wrong.
      - play: There are no relics here. Its belief is about your style, and comes from the TAP. Keep to the fireball (4), and watch it make up its mind.
        cards: [fireball, evade, wait]
        turns: 5
        show: belief
      - bet: The paper's experiment sets this agent against its table alone. Beside a sword fighter, which wins more?
        sides:
          - {label: The table and the TAP, bot: melee}
          - {label: The table alone, bot: melee, agent: implant}
        fights: 600
        expect: 1
        why: >-
          The table was learned beside partners of every kind, so it plays for the average one. That
          makes it easy to beat. The last chapter gives Cog a harder test.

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
      - play: This long duel is the paper's benchmark. You both choose in secret. Strike (3) each turn, and watch her profiles.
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
    code: ai/cdms/patterns.py, game/duel/agents/open_rival.py
    mode: duel
    scenario: scenarios/short-duel.yaml
    relics: [ranged]
    steps:
      - say: >-
          Whoever acts on a model of you can be led by it. In the expedition's short duel, Vesper
          matches only your last three cards, and shows you what she expects. Show her a habit,
          wait until she counts on it, and then break it.
      - play: "Lay the bait: strike (1) three times, until she expects a fourth."
        cards: [strike]
        turns: 3
        show: profiles
      - play: >-
          Mostly she will ward against your blade, and a ward stops no arrow. Now volley (4). On
          some turns she moves at random instead, to stay hard to read.
        cards: [shoot, volley]
        turns: 1
        show: profiles
      - bet: >-
          One bot baits her, as you did. Another plays the equilibrium, a random mix that nobody
          can read. Against which does Vesper win more?
        sides:
          - {label: Against the baiter, bot: baiter, relics: []}
          - {label: Against the mix, bot: equilibrium, relics: []}
        fights: 200
        expect: 2
        why: >-
          The mix cannot be read, but it takes no advantage of her either. The baiter chooses what
          she believes. Adapting is not enough if you can be read in turn.

  - title: What knowing you is worth
    paper: IMPLANT paper, its experiment, Figures 4 and 5
    code: game/board/agents/search.py, game/board/agents/beliefs.py
    mode: boss
    scenario: scenarios/watch.yaml
    relics: [harpoon]
    steps:
      - say: >-
          A fair test needs a strong opponent. So here is a second Cog, with the same search and a
          simple rule in place of the belief: your weapon is of the class that you used last. The
          workshop calls the two implant-plus and implant-last.
      - play: This is the Cog who works you out. Play a turn with the Harpoon, and see what it would then do for a stranger.
        turns: 1
        show: move
      - bet: A bot who plans well is dealt any weapon. Which Cog ends the fight with the better score, in health?
        sides:
          - {label: Works you out, bot: planner, relics: []}
          - {label: Goes by your last class, bot: planner, relics: [], agent: implant-last}
        measure: score
        fights: 500
        expect: 1
        why: >-
          Two weapons of one class finish different set-ups. The gain in one easy fight is small,
          but in a run damage carries over. This bot thinks much as Cog supposes, so expect less
          with a person.
      - bet: A third Cog cheats. It is told the bot's relics and blind spots before the fight. Which scores more?
        sides:
          - {label: Works you out, bot: planner, relics: []}
          - {label: Is told, bot: planner, relics: [], agent: oracle}
        measure: score
        fights: 500
        expect: [2, 3]
        why: Cog soon works out most of what the cheat is told, so being told gains little or nothing.
      - say: >-
          You have met the TAP, the belief, the integrator and a rival's profiles. Next is the
          workshop, which opens on this same board. A first question for it: is knowing a player
          worth more when they plan well, or when they blunder? Its second page sets two Cogs
          against each other. Give the bot more noise, and see.
