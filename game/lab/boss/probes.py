"""The IMPLANT study: what each of the ally's parts earns, and unfamiliar players."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np

from ai.arrays import Floats
from ai.implant.belief import Told
from game.boss.agents.implant import implant
from game.boss.scenario import Scaling
from game.lab.bench import AnySpec, NotApplicableError
from game.lab.boss.bench import PLUS, BossBench
from game.lab.boss.reading import style_of
from game.lab.roster import lab_bots
from game.lab.statistics import half_width, points, wins_text
from game.lab.text import WithCode

_EASED = Scaling(health=0.85)


def _believing(spec: AnySpec, belief: Floats) -> AnySpec:
    return replace(spec, make=partial(implant, name=spec.name, belief_filter=Told(belief)))


def ablations(bench: BossBench) -> None:
    sure = np.eye(len(bench.scenario.styles))
    online = bench.scenario.online.model_copy(update={"step_size": 0.0})
    unweighted = bench.scenario.model_copy(update={"online": online})
    rows, bots = [], bench.main_bots()
    for ally in map(bench.agent, (PLUS, "implant-tap")):
        cells = defaultdict(list)
        for bot in bots:
            wrong = sure[(style_of(bench, bot) + 1) % len(sure)]
            variants = {
                "whole": (bench.scenario, ally),
                "no online weights": (unweighted, ally),
                "belief frozen at even": (bench.scenario, _believing(ally, sure.mean(0))),
                "belief wrong": (bench.scenario, _believing(ally, wrong)),
            }
            for name, (scenario, variant) in variants.items():
                played = bench.under(name, scenario=scenario).play(variant, bot)
                cells[name].append(wins_text(played.won))
        rows += [[ally.name, name, *wins] for name, wins in cells.items()]
    note = "Rounds won with one part changed. The wrong belief is sure of the next style."
    bench.study.table("Ablations", note, ["ally", "variant", *bots], rows)


def unfamiliar_players(bench: BossBench) -> None:
    bench, gaps = bench.under("unfamiliar", rounds=10 * bench.rounds), []
    if not (bots := bench.fitting(lab_bots("unfamiliar"))):
        raise NotApplicableError("none of its bots fits this scenario")
    rows = [[bot] for bot in bots]
    eased = bench.under("unfamiliar, eased", scenario=bench.scenario.scaled(_EASED))
    for setting in (bench, eased):
        grid = setting.grid(("implant", PLUS), bots)
        for row, bot in zip(rows, bots, strict=True):
            plain, plus = grid["implant"][bot].won, grid[PLUS][bot].won
            gaps.append(plus.mean() - plain.mean())
            error = 100 * half_width(1.0 * plus - plain)
            row += [f"{plain.mean():.1%}", f"{points(gaps[-1])} ± {error:.1f}"]
    bench.study.table(
        "Unfamiliar players",
        f"{bench.rounds:,} fights a cell, with the bots of data/lab/unfamiliar. Several seldom win "
        f"with any ally, which could hide a loss, so they also meet foes with {_EASED.health:.0%} "
        "of the health.",
        ["bot", "implant", "plus gains", "eased: implant", "eased: plus gains"],
        rows,
    )
    worst, worst_eased = min(gaps[: len(bots)]), min(gaps[len(bots) :])
    bench.study.target(
        "Unfamiliar players",
        WithCode("`implant-plus` is never more than 3 points behind `implant`"),
        f"at worst {points(worst)} points ({points(worst_eased)} in the eased fight)",
        worst >= -0.03,
    )
