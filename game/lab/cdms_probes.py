"""The CDMS study: every rival against pure, switching, mixed and adaptive players."""

from functools import partial
from itertools import permutations

import numpy as np

from ai.arrays import Floats
from ai.chance import derive_seed
from game.duel.agents.rivals import only
from game.duel.match import DuelMatch
from game.duel.model import system_names
from game.duel.training.trials import action_styles
from game.lab.bench import BOTS, Bench, Grid
from game.lab.equilibrium import solve_duel
from game.lab.findings import Bars
from game.lab.statistics import half_width, points, turns_until, wins_text

_PLUS = "cdms-plus"
_CHANGE = 12
_SWITCHES = {f"{old}:{new}@{_CHANGE}": new for old, new in permutations(BOTS, 2)}
_GOOD_ENOUGH = 0.8  # A right counter earns this share of the best system's margin.


def all_rivals(bench: Bench) -> None:
    rivals = list(bench.mode.agents)
    grid = bench.grid(rivals, [*BOTS, *_SWITCHES, "mixed", "trickster"])
    kinds = {bot: [bot] for bot in BOTS} | {"switching": list(_SWITCHES)}
    kinds |= {"mixed": ["mixed"], "trickster": ["trickster"]}
    bench.study.table(
        "Every rival against every kind of player",
        f"The rival's wins and mean margin in {bench.rounds:,} first duels with each bot. "
        f"Switching pools the six changes of style on turn {_CHANGE}.",
        ["rival", *kinds],
        [
            [
                rival,
                *(f"{grid.wins(rival, b):.1%} {grid.score(rival, b):+.0f}" for b in kinds.values()),
            ]
            for rival in rivals
        ],
    )
    series = {}
    for rival in (_PLUS, "cdms", "generalist"):
        samples = [
            100 * np.concatenate([grid[rival][b].won for b in bots]) for bots in kinds.values()
        ]
        series[rival] = [(sample.mean(), half_width(sample)) for sample in samples]
    bench.study.charts.append(Bars("cdms-wins", "The rivals", "Duels won, %", list(kinds), series))
    _judge(bench, grid)


def _judge(bench: Bench, grid: Grid) -> None:
    target = bench.study.target
    pure, switching = (min(grid.wins(_PLUS, [b]) for b in bots) for bots in (BOTS, _SWITCHES))
    median = np.median([grid[rival][bot].turns for rival in (_PLUS, "cdms") for bot in BOTS])
    target(
        "`cdms-plus`",
        "wins 95% against each bot, and 90% after a change of style; duels take 30 to 50 turns",
        f"at least {pure:.1%} and {switching:.1%}; median {median:.0f} turns",
        pure >= 0.95 and switching >= 0.9 and 30 <= median <= 50,
    )
    margins, counters = _single_systems(bench)
    best = max(margins, key=margins.__getitem__)
    lead = grid.score(_PLUS) - grid.score("generalist")
    lead_over_best = grid.score(_PLUS) - margins[best]
    target(
        "`cdms-plus` against `generalist`",
        "120 more health margin over the three bots",
        f"{lead:+.0f}; {lead_over_best:+.0f} over the best single system ({best})",
        min(lead, lead_over_best) >= 120,
    )
    delays = {bot: _turns_to_counter(bench, bot, counters[new]) for bot, new in _SWITCHES.items()}
    delay = np.median(list(delays.values()))
    bench.study.table(
        "Turns to the right counter",
        "The median number of turns in the new style that `cdms-plus` sees before it takes up a "
        f"system that earns {_GOOD_ENOUGH:.0%} of the best one's margin against that style.",
        ["change", "turns"],
        [[bot, f"{np.median(turns):.0f}"] for bot, turns in delays.items()],
    )
    gain = grid.wins(_PLUS, list(_SWITCHES)) - grid.wins("cdms", list(_SWITCHES))
    target(
        "Change of style mid-duel",
        "the right counter within a median of 3 turns; 20 points more wins than `cdms`",
        f"{delay:.0f} turns over all six changes; {points(gain)} points",
        delay <= 3 and gain >= 0.2,
    )
    plus, plain = (grid.wins(rival, ["trickster"]) for rival in (_PLUS, "cdms"))
    tricked = min(np.mean(grid[r]["trickster"].scores < 0) for r in bench.scenario.script_files)
    target(
        "Trickster",
        "it wins 70% against each script; `cdms-plus` wins 80%, and 30 points more than `cdms`",
        f"at least {tricked:.0%}; {plus:.1%}, {points(plus - plain)} points",
        tricked >= 0.7 and plus >= 0.8 and plus - plain >= 0.3,
    )


def _single_systems(bench: Bench) -> tuple[dict[str, float], dict[str, set[str]]]:
    """Each system's mean margin over the bots, and the right counters to each bot."""
    bench, count = bench.under("single systems"), max(2, bench.rounds // 4)
    margins = {
        name: {b: bench.play(name, b, count, partial(only, name)).scores.mean() for b in BOTS}
        for name in system_names(bench.scenario)
    }
    bars = {bot: _GOOD_ENOUGH * max(row[bot] for row in margins.values()) for bot in BOTS}
    counters = {b: {name for name, row in margins.items() if row[b] >= bars[b]} for b in BOTS}
    return {name: float(np.mean(list(row.values()))) for name, row in margins.items()}, counters


def _turns_to_counter(bench: Bench, bot: str, counters: set[str]) -> Floats:
    right: list[list[bool]] = []
    bench.under("counter").play(
        _PLUS, bot, watch=lambda match: right.append([r.system in counters for r in match.rivals])
    )
    return turns_until(np.array(right).T[:, _CHANGE - 1 :])


def equilibrium(bench: Bench) -> None:
    bench, scenario = bench.under("equilibrium"), bench.scenario
    solution, classes = solve_duel(scenario, bench.progress), action_styles(scenario)
    random = np.random.default_rng(derive_seed("equilibrium", bench.seed))
    used = np.zeros(len(scenario.styles))

    def take_turn(match: DuelMatch) -> None:
        actions = solution.actions(match.duels, random)
        np.add.at(used, classes[actions[~match.over]], 1)
        match.step_each(actions)

    played = bench.play_by(_PLUS, "equilibrium", take_turn)
    bench.study.table(
        "What an equilibrium player does",
        "Its share of turns by class against `cdms-plus`: a class that it uses is worth using. A "
        f"best reply to this solution gains {solution.gap:.2f} health on an average turn.",
        scenario.styles,
        [[f"{share:.1%}" for share in used / used.sum()]],
    )
    won = played.scores < 0
    goal = "an equilibrium player wins 45% against `cdms-plus`"
    bench.study.target("Still a game", goal, wins_text(won), won.mean() >= 0.45)
