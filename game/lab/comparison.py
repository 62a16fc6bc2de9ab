"""The study of the user's own agent: it and every built-in one, on the same seeds."""

import numpy as np

from ai.arrays import Floats
from game.core.lineup import named_bots
from game.core.runner import Round
from game.lab.bench import BOTS, Bench
from game.lab.findings import Bars
from game.lab.statistics import half_width, mean_text, wins_text

_SWITCH = "melee:ranged@12"
_SERIES = "melee,ranged,melee,ranged"
_REMATCH = "fourth fight"

Results = dict[str, Round]  # By the kind of player.


def compare(bench: Bench, own: str) -> None:
    bots = [*dict.fromkeys([*BOTS, *named_bots(bench.mode.name)]), _SWITCH]
    others = [agent for agent in bench.mode.agents if agent != own]
    bench.progress.total = (1 + len(others)) * (len(bots) + 1)
    # Theirs goes first, so that a fault in it shows at once.
    played = {agent: _play(bench, agent, bots) for agent in (own, *others)}
    kinds, study = list(played[own]), bench.study
    study.table(
        "Wins",
        f"{bench.rounds:,} first fights with each bot, with 95% intervals. The {_REMATCH} is the "
        f"last of `{_SERIES}` with one memory, in {len(played[own][_REMATCH].won):,} series.",
        ["agent", *kinds],
        [[agent, *(wins_text(r.won) for r in row.values())] for agent, row in played.items()],
    )
    study.table(
        "Mean score",
        "The same fights. The score is the agent's side's remaining health less the other's.",
        ["agent", *kinds],
        [[agent, *(mean_text(r.scores) for r in row.values())] for agent, row in played.items()],
    )
    study.table(
        "Paired differences",
        "Your agent's score less each built-in one's, seed by seed, with 95% intervals. The last "
        "three columns average each seed's first fights over the bots.",
        ["against", *kinds, "all: score", "all: points of wins", "yours is"],
        [[agent, *_differences(played[own], played[agent], bots)] for agent in others],
    )
    series = {
        "yours" if agent == own else agent: [
            (100 * r.won.mean(), 100 * half_width(r.won)) for r in played[agent].values()
        ]
        for agent in (own, *others[:3])
    }
    study.charts.append(Bars(f"{study.name}-wins", "Your agent", "Fights won, %", kinds, series))


def _play(bench: Bench, agent: str, bots: list[str]) -> Results:
    bench.progress.stage, results = f"Playing {agent}", {}
    for bot in bots:
        results[bot] = bench.play(agent, bot)
        bench.progress.advance(1)
    match = bench.match(agent, max(2, bench.rounds // 4))
    results[_REMATCH] = bench.under("series").series(agent, match, bench.lineup(_SERIES))[-1]
    bench.progress.advance(1)
    return results


def _differences(own: Results, other: Results, bots: list[str]) -> list[str]:
    scores = {kind: own[kind].scores - other[kind].scores for kind in own}
    overall: Floats = np.mean([scores[bot] for bot in bots], axis=0)
    wins = np.mean([100.0 * own[bot].won - 100.0 * other[bot].won for bot in bots], axis=0)
    is_clear = abs(overall.mean()) > half_width(overall)
    verdict = ("better" if overall.mean() > 0 else "worse") if is_clear else "not told apart"
    return [*map(mean_text, (*scores.values(), overall, wins)), verdict]
