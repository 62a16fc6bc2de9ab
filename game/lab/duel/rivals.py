"""The CDMS study: every rival against pure, switching, mixed and adaptive players."""

from dataclasses import replace
from functools import partial
from itertools import permutations

import numpy as np

from ai.arrays import Floats
from game.core.players.lineup import Entry
from game.core.session import AnySession
from game.duel.agents.baselines import FixedRival
from game.duel.model import system_names
from game.lab.bench import Grid
from game.lab.duel.bench import PLUS, DuelBench
from game.lab.findings import Bars
from game.lab.roster import USUAL_BOTS, counted, unused_name
from game.lab.statistics import half_width, points, turns_until
from game.lab.text import WithCode

_CHANGE = 12

Changes = dict[tuple[str, str], Entry]  # By the old bot and the new.


def all_rivals(bench: DuelBench) -> None:
    bench.fitting(USUAL_BOTS)  # For its note on any that are left out.
    bots, others = bench.main_bots(), bench.fitting(["mixed", "trickster"])
    changes = bench.changes(permutations(bots, 2), _CHANGE)
    grid = bench.grid(bench.agents(), [*bots, *changes.values(), *others])
    kinds = {bot: [bot] for bot in bots}
    note = f"The rival's wins and mean margin in {bench.rounds:,} first duels with each bot."
    if changes:
        kinds[unused_name("switching", bots)] = [entry.name for entry in changes.values()]
        note += f" Switching pools the {_count(changes)} changes of style on turn {_CHANGE}."
    kinds |= {bot: [bot] for bot in others}
    bench.study.table(
        "Every rival against every kind of player",
        note,
        ["rival", *kinds],
        [
            [
                rival,
                *(f"{grid.wins(rival, b):.1%} {grid.score(rival, b):+.0f}" for b in kinds.values()),
            ]
            for rival in grid
        ],
    )
    series = {}
    for rival in (PLUS, "cdms", "generalist"):
        samples = [
            100 * np.concatenate([grid[rival][b].won for b in kind]) for kind in kinds.values()
        ]
        series[rival] = [(sample.mean(), half_width(sample)) for sample in samples]
    bench.study.charts.append(Bars("cdms-wins", "The rivals", "Duels won, %", list(kinds), series))
    if changes:
        _judge_wins(bench, grid, bots, changes)
    else:
        bench.study.note("The two targets that need a change between two bots are left out.")
    _judge_margin(bench, grid, bots)
    _judge_generalist(bench, grid, bots)
    if changes:
        _judge_changes(bench, grid, changes)
    if "trickster" in others:
        _judge_trickster(bench, grid)


def _count(changes: Changes) -> str:
    return {2: "two", 6: "six"}.get(len(changes), str(len(changes)))


def _judge_wins(bench: DuelBench, grid: Grid, bots: list[str], changes: Changes) -> None:
    pure = min(grid.wins(PLUS, [bot]) for bot in bots)
    switching = min(grid.wins(PLUS, [entry.name]) for entry in changes.values())
    median = np.median([grid[rival][bot].turns for rival in (PLUS, "cdms") for bot in bots])
    bench.study.target(
        WithCode("`cdms-plus`"),
        "wins 99% against each bot, and 90% after a change of style; duels take 30 to 50 turns",
        f"at least {pure:.1%} and {switching:.1%}; median {median:.0f} turns",
        pure >= 0.99 and switching >= 0.9 and 30 <= median <= 50,
    )


def _judge_margin(bench: DuelBench, grid: Grid, bots: list[str]) -> None:
    systems = _single_systems(bench, bots)
    best = max(systems, key=systems.score)
    lead = grid.score(PLUS, bots) - grid.score("generalist", bots)
    lead_over_best = grid.score(PLUS, bots) - systems.score(best)
    bench.study.target(
        WithCode("`cdms-plus` against `generalist`"),
        f"120 more health margin over {counted(bots)}",
        f"{lead:+.0f}; {lead_over_best:+.0f} over the best single system ({best})",
        min(lead, lead_over_best) >= 120,
    )


def _judge_generalist(bench: DuelBench, grid: Grid, bots: list[str]) -> None:
    wins = grid.wins("generalist", bots)
    name, goal = WithCode("`generalist`"), f"wins 95% against {counted(bots)}"
    bench.study.target(name, goal, f"{wins:.1%}", wins >= 0.95)


def _judge_changes(bench: DuelBench, grid: Grid, changes: Changes) -> None:
    delays = {entry.name: _turns_to_expect(bench, entry) for entry in changes.values()}
    delay = np.median(list(delays.values()))
    bench.study.table(
        "Turns to notice a change",
        WithCode(
            "The median number of moves in the new style that `cdms-plus` sees before its forecast "
            "makes that style's main class the likeliest."
        ),
        ["change", "turns"],
        [[bot, f"{np.median(turns):.0f}"] for bot, turns in delays.items()],
    )
    gain = grid.wins(PLUS, list(delays)) - grid.wins("cdms", list(delays))
    bench.study.target(
        "Change of style mid-duel",
        WithCode(
            "it expects the new style within a median of 3 turns; 20 points more wins than `cdms`"
        ),
        f"{delay:.0f} turns over all {_count(changes)} changes; {points(gain)} points",
        delay <= 3 and gain >= 0.2,
    )


def _judge_trickster(bench: DuelBench, grid: Grid) -> None:
    plus, plain = (grid.wins(rival, ["trickster"]) for rival in (PLUS, "cdms"))
    tricked = min(np.mean(grid[r]["trickster"].scores < 0) for r in bench.scenario.script_files)
    bench.study.target(
        "Trickster",
        WithCode(
            "it wins 70% against each script; `cdms-plus` wins 92%, and 30 points more than `cdms`"
        ),
        f"at least {tricked:.0%}; {plus:.1%}, {points(plus - plain)} points",
        tricked >= 0.7 and plus >= 0.92 and plus - plain >= 0.3,
    )


def _single_systems(bench: DuelBench, bots: list[str]) -> Grid:
    """Each of the rival's systems on its own."""
    spec, names = bench.agent("generalist"), system_names(bench.scenario)
    systems = [replace(spec, name=name, make=partial(FixedRival, name)) for name in names]
    return bench.under("single systems", rounds=max(2, bench.rounds // 4)).grid(systems, bots)


def _turns_to_expect(bench: DuelBench, change: Entry) -> Floats:
    mix, right = change.players[_CHANGE].style_mix, []
    assert mix is not None
    style, count = bench.scenario.styles[mix.argmax()], max(2, bench.rounds // 4)

    def watch(session: AnySession) -> None:
        reasons = session.reasons(np.arange(count))
        right.append([each is not None and each.expected == style for each in reasons])

    bench.under("noticing").play(PLUS, change, count, watch)
    return turns_until(np.array(right).T[:, _CHANGE:])
