"""The CDMS study: the paper's tables and its four-duel experiment."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from game.core.runner import Round
from game.lab.bench import Bench
from game.lab.findings import Lines
from game.lab.statistics import mean_text, wins_text

_SCRIPTS = ("script-1", "script-2", "script-3")
_TABLE_1 = {"melee": ("strong", "strong", "very weak"), "ranged": ("weak", "very weak", "strong")}
_TABLE_3 = {"P1": (978, 991, 1015), "P2": (1016, 999, 972)}
_PAPER_ALERTS = ("13", "86", "142", "209")
BEATEN_BY = {"melee": {"script-3"}, "ranged": {"script-1", "script-2"}}
_LITERAL = {"first_alert_turn": 1, "fewest_turns": 1}

Trace = Sequence[dict[str, Any]]


def table_one(bench: Bench) -> None:
    grid = bench.under("table 1").grid(_SCRIPTS, list(_TABLE_1))
    rows, favourites = [], []
    for bot, paper in _TABLE_1.items():
        for script, verdict in zip(_SCRIPTS, paper, strict=True):
            played = grid[script][bot]
            favourites.append(
                np.mean(played.won if script in BEATEN_BY[bot] else played.scores < 0)
            )
            rows.append(
                [bot, script, verdict, wins_text(played.scores < 0), mean_text(-played.scores)]
            )
    bench.study.table(
        "The bots against the scripts (the paper's Table 1)",
        f"{bench.rounds:,} duels a row, from the bot's side. The paper's PDMS1 and PDMS2 are melee "
        "and ranged.",
        ["bot", "script", "paper", "bot wins", "bot's margin"],
        rows,
    )
    is_worse = grid["script-2"]["ranged"].scores.mean() > grid["script-1"]["ranged"].scores.mean()
    bench.study.target(
        "The paper's Table 1",
        "each favourite wins 85%, and ranged loses worse to script 2 than to script 1",
        f"at least {min(favourites):.0%}; {'it does' if is_worse else 'it does not'}",
        min(favourites) >= 0.85 and is_worse,
    )


def is_whole(profiles: Sequence[dict[str, Any]], traces: Sequence[Trace]) -> bool:
    """Whether a series of melee, ranged, melee, ranged came out as the paper's did."""
    if len(profiles) != len(BEATEN_BY):
        return False
    for profile, trace, winners in zip(profiles, traces[2:], BEATEN_BY.values(), strict=True):
        first_alert = next(turn["turn"] for turn in trace if turn["alert"])
        later_systems = {turn["system"] for turn in trace[first_alert:]}
        if not later_systems | {max(profile["weights"], key=profile["weights"].get)} <= winners:
            return False
    return True


def _four_duels(bench: Bench, **settings: Any) -> tuple[list[Round], list[Any], list[bool]]:
    online = bench.scenario.online.model_copy(update=settings)
    bench = bench.under(
        bench.condition, scenario=bench.scenario.model_copy(update={"online": online})
    )
    count = max(2, bench.rounds // 2)
    match = bench.match("cdms", count)
    rounds = bench.series("cdms", match, bench.lineup("melee,ranged,melee,ranged"), trace=True)
    profiles = [match.summary(index)["profiles"] for index in range(count)]
    whole = [is_whole(own, [r.traces[n] for r in rounds]) for n, own in enumerate(profiles)]
    return rounds, profiles, whole


def paper_experiment(bench: Bench) -> None:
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
        [[name, wins_text(np.array(run[2]))] for name, run in runs.items()],
    )
    bench.study.target(
        "The paper's experiment",
        "whole in 85% of series",
        f"{np.mean(whole):.0%}",
        np.mean(whole) >= 0.85,
    )
    _table_three(bench, [own for own in profiles if len(own) == len(_TABLE_3)])
    _timeline(bench, [played.traces[0] for played in rounds], [played.bot for played in rounds])


def _table_three(bench: Bench, series: list[Any]) -> None:
    rows = []
    for place, (name, paper) in enumerate(_TABLE_3.items() if series else ()):
        ours = [np.median([own[place]["weights"][s] for own in series]) for s in _SCRIPTS]
        rows.append([name, *(f"{mine:.0f} ({its})" for mine, its in zip(ours, paper, strict=True))])
    note = "Medians over the series that ended with two profiles, with the paper's in brackets."
    bench.study.table("Final weights (the paper's Table 3)", note, ["profile", *_SCRIPTS], rows)


def _timeline(bench: Bench, traces: Sequence[Trace], bots: Sequence[str]) -> None:
    rows, series, notes, offset = [], {}, [], 0
    for number, (trace, bot, paper) in enumerate(zip(traces, bots, _PAPER_ALERTS, strict=True), 1):
        alerts = [turn for turn in trace if turn["alert"]]
        switches = [
            (t["turn"], t["system"])
            for t in trace[1:]
            if t["system"] != trace[t["turn"] - 2]["system"]
        ]
        systems = " → ".join([trace[0]["system"], *(system for _, system in switches)])
        first = str(offset + alerts[0]["turn"])
        rows.append([f"{number}: {bot}", paper, first, alerts[0]["profile"], systems])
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
