"""The CDMS study: what easy, normal and hard mean, for habits, loops and players who bait."""

import numpy as np

from game.core.setup import DIFFICULTIES
from game.duel.agents.baiting import SLIP, TimedBaiter, WatchfulBaiter
from game.lab.duel.adversaries import AdversaryMaker
from game.lab.duel.bench import DuelBench
from game.lab.duel.loops import play_loops, short_loops
from game.lab.statistics import wins_text

_BAITER = "baiter"
_BAITERS: dict[str, AdversaryMaker] = {
    _BAITER: lambda _, setup: TimedBaiter(range(4, 7), setup),
    "slow baiter": lambda _, setup: TimedBaiter(range(7, 10), setup),
    "watchful baiter": lambda _, setup: WatchfulBaiter(setup),
}


def difficulty(bench: DuelBench) -> None:
    rows, wins, looped, bots = [], {}, {}, bench.roster.main
    loops = short_loops(bench.scenario, 3 if bench.effort == 1 else 1)
    for level in DIFFICULTIES:
        at, rival = bench.under(level), bench.game.mode.agent(None, bench.scenario, level)
        played = [at.play(rival, bot) for bot in bots]
        played += [at.play_onlooker(rival, name, make) for name, make in _BAITERS.items()]
        wins[level] = [np.mean(each.scores < 0) for each in played]
        looped[level] = play_loops(at, loops, level, rival.name, duels=1)[0].mean()
        cells = [*(wins_text(each.scores < 0) for each in played), f"{looped[level]:.1%}"]
        rows.append([f"{level}: {rival.name}", *cells])
    bench.study.table(
        "Difficulty",
        "The player's wins in a first duel. The baiter keeps to one class for 4 to 6 turns (slow: "
        "7 to 9), and then takes up the class that beats the best answer to it. The watchful one "
        "waits until it has lost two turns running, and then beats the rival's last move. They "
        f"move at random on {SLIP:.0%} of turns. The last column pools {len(loops)} short loops.",
        ["level", *bots, *_BAITERS, "loops"],
        rows,
    )
    worst = max(looped.values())
    goal = "short loops win at most 10% of first duels, at every difficulty"
    bench.study.target("Plain patterns", goal, f"at most {worst:.1%}", worst <= 0.1)
    habits, baited = wins["normal"][: len(bots)], wins["normal"][len(bots)]
    if not habits:
        bench.study.note("The target for normal difficulty needs a bot that fits this scenario.")
        return
    bench.study.target(
        "Normal difficulty",
        "a player who shows a habit and breaks it wins 55% to 70%, and one with one habit loses",
        f"{baited:.0%}; at most {max(habits):.0%}",
        0.55 <= baited <= 0.7 and max(habits) < 0.5,
    )
