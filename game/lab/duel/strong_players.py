"""The CDMS study: the rivals against players who cannot be read, and players who read them."""

from collections import Counter
from functools import partial

import numpy as np

from game.core.agent import required
from game.core.players.lineup import Entry
from game.core.session import Round
from game.core.setup import DIFFICULTIES
from game.duel.agents.baiting import SLIP, TimedBaiter, WatchfulBaiter
from game.duel.model import EQUILIBRIUM
from game.lab.duel.adversaries import AdversaryMaker, Answerer, Insider
from game.lab.duel.bench import PLUS, DuelBench
from game.lab.duel.loops import play_loops, short_loops
from game.lab.statistics import wins_text
from game.lab.text import WithCode

_ANSWERER, _INSIDER = "answerer", "insider"
_ADVERSARIES: dict[str, AdversaryMaker] = {
    _ANSWERER: partial(Answerer, 0.8),
    "hasty answerer": partial(Answerer, 0.5),
    "slow answerer": partial(Answerer, 0.95),
    _INSIDER: Insider,
}
_TARGETS = {
    EQUILIBRIUM: ("Against the equilibrium", 0.42),
    _ANSWERER: ("Against a player who answers its recent moves", 0.65),
    _INSIDER: ("Against a player who is told its chances", 0.4),
}
_BAITER = "baiter"
_BAITERS: dict[str, AdversaryMaker] = {
    _BAITER: lambda _, setup: TimedBaiter(range(4, 7), setup),
    "slow baiter": lambda _, setup: TimedBaiter(range(7, 10), setup),
    "watchful baiter": lambda _, setup: WatchfulBaiter(setup),
}


def against_strong_players(bench: DuelBench) -> None:
    bench = bench.under("strong players")
    unreadable = Entry.of(bench.game.mode.player(EQUILIBRIUM, bench.scenario))
    results = {}
    for rival in (PLUS, EQUILIBRIUM):
        session = bench.session(rival, [unreadable], bench.seeds(bench.rounds), trace=rival == PLUS)
        results[rival] = {EQUILIBRIUM: bench.series(session)[0]} | {
            name: bench.play_custom(rival, name, make) for name, make in _ADVERSARIES.items()
        }
    bench.study.table(
        "Against strong players",
        "The rival's wins in a first duel. An answerer best answers counts of the rival's moves, "
        "which keep 80% a turn (hasty: 50%; slow: 95%). The insider is told the rival's chance of "
        "each move, and best answers those. They value future turns by the solved duel, and move "
        f"at random on {SLIP:.0%} of turns.",
        ["rival", *results[PLUS]],
        [[rival, *(wins_text(r.won) for r in row.values())] for rival, row in results.items()],
    )
    for player, (name, least) in _TARGETS.items():
        won, goal = results[PLUS][player].won, WithCode(f"`{PLUS}` wins {least:.0%}")
        bench.study.target(name, goal, wins_text(won), won.mean() >= least)
    _classes_used(bench, results[PLUS][EQUILIBRIUM])


def _classes_used(bench: DuelBench, played: Round) -> None:
    scenario, gap = bench.scenario, required(bench.model.equilibrium).gap
    actions = (turn["player_action"] for trace in played.traces for turn in trace)
    used = Counter(scenario.actions[action].style for action in actions)
    bench.study.table(
        "What an equilibrium player does",
        WithCode(
            "Its share of turns by class against `cdms-plus`: a class that it uses is worth using. "
            f"A best reply to this solution gains {gap:.2f} health in the mean situation."
        ),
        scenario.styles,
        [[f"{used[style] / used.total():.1%}" for style in scenario.styles]],
    )
    won = played.scores < 0
    goal = WithCode("an equilibrium player wins 45% against `cdms-plus`")
    bench.study.target("Still a game", goal, wins_text(won), won.mean() >= 0.45)


def difficulty(bench: DuelBench) -> None:
    rows, wins, looped, bots = [], {}, {}, bench.roster.main
    loops = short_loops(bench.scenario, 3 if bench.effort == 1 else 1)
    for level in DIFFICULTIES:
        at, rival = bench.under(level), bench.game.mode.agent(None, bench.scenario, level)
        played = [at.play(rival, bot) for bot in bots]
        played += [at.play_custom(rival, name, make) for name, make in _BAITERS.items()]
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
