"""The CDMS study: the paper's tables and its four-duel experiment."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from game.core.session import Round
from game.duel.agents.table import script_rivals
from game.lab.bench import Grid, NotApplicableError
from game.lab.duel.bench import DuelBench
from game.lab.findings import Lines
from game.lab.statistics import mean_text, wins_text

_SCRIPTS = ("script-1", "script-2", "script-3")
_TABLE_1 = {"melee": ("strong", "strong", "very weak"), "ranged": ("weak", "very weak", "strong")}
_TABLE_3 = {"P1": (978, 991, 1015), "P2": (1016, 999, 972)}
_PAPER_ALERTS = ("13", "86", "142", "209")
BEATEN_BY = {"melee": {"script-3"}, "ranged": {"script-1", "script-2"}}
_LITERAL = {"first_alert_turn": 1, "fewest_turns": 1}

Trace = Sequence[dict[str, Any]]


class _FourDuels(NamedTuple):
    """Many series of the paper's four duels."""

    rounds: list[Round]
    profiles: list[Any]  # For each series, the profiles that it ended with.
    whole: list[bool]  # For each series, whether it came out as the paper's did.


def table_one(bench: DuelBench) -> None:
    bots = bench.fitting(list(_TABLE_1)) or bench.main_bots()
    grid = bench.under("table 1").grid(script_rivals(bench.scenario), bots)
    rows = []
    for bot in bots:
        paper = dict(zip(_SCRIPTS, _TABLE_1.get(bot, ()), strict=False))
        for script, played in ((script, row[bot]) for script, row in grid.items()):
            wins, margin = wins_text(played.scores < 0), mean_text(-played.scores)
            rows.append([bot, script, paper.get(script, ""), wins, margin])
    bench.study.table(
        "The bots against the scripts (the paper's Table 1)",
        f"{bench.rounds:,} duels a row, from the bot's side. The paper's PDMS1 and PDMS2 are melee "
        "and ranged.",
        ["bot", "script", "paper", "bot wins", "bot's margin"],
        rows,
    )
    try:
        _require_the_papers_players(bench)
    except NotApplicableError as reason:
        bench.study.note(f"The target for the paper's Table 1 is left out: {reason}.")
    else:
        _judge_table_one(bench, grid)


def _require_the_papers_players(bench: DuelBench) -> None:
    bench.require(list(BEATEN_BY))
    if missing := [script for script in _SCRIPTS if script not in bench.scenario.script_files]:
        raise NotApplicableError(
            f"it needs the paper's scripts, and this scenario has no {', '.join(missing)}"
        )


def _judge_table_one(bench: DuelBench, grid: Grid) -> None:
    favourites = [
        np.mean(grid[script][bot].won if script in winners else grid[script][bot].scores < 0)
        for bot, winners in BEATEN_BY.items()
        for script in _SCRIPTS
    ]
    is_worse = grid["script-2"]["ranged"].scores.mean() > grid["script-1"]["ranged"].scores.mean()
    bench.study.target(
        "The paper's Table 1",
        "each favourite wins 85%, and ranged loses worse to script 2 than to script 1",
        f"at least {min(favourites):.0%}; {'it does' if is_worse else 'it does not'}",
        min(favourites) >= 0.85 and is_worse,
    )


def reproduces_paper(profiles: Sequence[dict[str, Any]], traces: Sequence[Trace]) -> bool:
    """Whether a series of melee, ranged, melee, ranged came out as the paper's did."""
    if len(profiles) != len(BEATEN_BY):
        return False
    for profile, trace, winners in zip(profiles, traces[2:], BEATEN_BY.values(), strict=True):
        first_alert = next((turn["turn"] for turn in trace if turn["alert"]), 0)
        later_systems = {turn["system"] for turn in trace[first_alert:]}
        if not later_systems | {max(profile["weights"], key=profile["weights"].get)} <= winners:
            return False
    return True


def _four_duels(bench: DuelBench, **settings: Any) -> _FourDuels:
    online = bench.scenario.online.model_copy(update=settings)
    scenario = bench.scenario.model_copy(update={"online": online})
    bench = bench.under(bench.condition, scenario=scenario)
    count = max(2, bench.rounds // 2)
    session = bench.session("cdms", [*BEATEN_BY] * 2, bench.seeds(count), trace=True)
    rounds = bench.series(session)
    profiles = [summary["profiles"] for summary in session.summaries()]
    whole = [reproduces_paper(own, [r.traces[n] for r in rounds]) for n, own in enumerate(profiles)]
    return _FourDuels(rounds, profiles, whole)


def paper_experiment(bench: DuelBench) -> None:
    _require_the_papers_players(bench)
    variants: dict[str, dict[str, Any]] = {
        "as shipped": {},
        "the paper's formulas to the letter": _LITERAL,
        "and features since the last alert": _LITERAL | {"features_since_alert": True},
        "and a threshold of 0.9": _LITERAL | {"features_since_alert": True, "threshold": 0.9},
    }
    runs = {name: _four_duels(bench.under(name), **changes) for name, changes in variants.items()}
    rounds, profiles, whole = runs["as shipped"]
    bench.study.table(
        "How often the paper's experiment comes out whole",
        f"{len(whole):,} series of four duels; the paper reports one. Whole means exactly two "
        "profiles, each topped by a script that beats its bot, and such a script in use from the "
        f"first alert on in duels 3 and 4. The calibrated threshold is {bench.model.threshold}.",
        ["settings", "whole"],
        [[name, wins_text(np.array(run.whole))] for name, run in runs.items()],
    )
    bench.study.target(
        "The paper's experiment",
        "whole in 85% of series",
        f"{np.mean(whole):.0%}",
        np.mean(whole) >= 0.85,
    )
    _table_three(bench, [own for own in profiles if len(own) == len(_TABLE_3)])
    _timeline(bench, [played.traces[0] for played in rounds], [played.bot for played in rounds])


def _table_three(bench: DuelBench, series: list[Any]) -> None:
    rows, scripts = [], list(bench.scenario.script_files)
    for place, (name, paper) in enumerate(_TABLE_3.items() if series else ()):
        published = {s: f" ({weight})" for s, weight in zip(_SCRIPTS, paper, strict=True)}
        ours = {s: np.median([own[place]["weights"][s] for own in series]) for s in scripts}
        rows.append([name, *(f"{ours[s]:.0f}{published.get(s, '')}" for s in scripts)])
    note = "Medians over the series that ended with two profiles, with the paper's in brackets."
    bench.study.table("Final weights (the paper's Table 3)", note, ["profile", *scripts], rows)


def _timeline(bench: DuelBench, traces: Sequence[Trace], bots: Sequence[str]) -> None:
    rows, series, notes, offset = [], {}, [], 0
    for number, (trace, bot, paper) in enumerate(zip(traces, bots, _PAPER_ALERTS, strict=True), 1):
        alerts = [turn for turn in trace if turn["alert"]]
        switches = [
            (t["turn"], t["system"])
            for t in trace[1:]
            if t["system"] != trace[t["turn"] - 2]["system"]
        ]
        systems = " → ".join([trace[0]["system"], *(system for _, system in switches)])
        first = [str(offset + alerts[0]["turn"]), alerts[0]["profile"]] if alerts else ["none", ""]
        rows.append([f"{number}: {bot}", paper, *first, systems])
        margins = [turn["npc_health"] - turn["player_health"] for turn in trace]
        series[f"duel {number}: {bot}"] = (range(offset + 1, offset + len(trace) + 1), margins)
        notes += [(offset + turn, system) for turn, system in switches]
        offset += len(trace)
    bench.study.table(
        "The four duels (the paper's Figure 4)",
        "The first series, with turns counted across its duels as the paper counts them.",
        ["duel", "paper: first alert", "first alert", "profile", "systems"],
        rows,
    )
    axes = ("Turn", "The rival's health less the player's")
    bench.study.charts.append(Lines("cdms-timeline", "Four duels", axes, series, notes))
