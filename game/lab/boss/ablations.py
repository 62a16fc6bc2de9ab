"""The IMPLANT study: the ally's wins with one of its parts removed or changed."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np

from ai.arrays import Floats
from ai.implant.belief import Told
from game.boss.agents.implant import BossAlly, implant
from game.boss.agents.partner import ToldPartner
from game.core.overrides import overridden
from game.lab.bench import AnySpec
from game.lab.boss.bench import PLUS, BossBench
from game.lab.boss.reading import style_of
from game.lab.statistics import wins_text

_DECAYS = ("0.6", "0.95")


def _believing(spec: AnySpec, belief: Floats) -> AnySpec:
    if spec.name == PLUS:
        return replace(spec, make=lambda setup: BossAlly(setup, "told", ToldPartner(setup, belief)))
    return replace(spec, make=partial(implant, name=spec.name, belief_filter=Told(belief)))


def ablations(bench: BossBench) -> None:
    sure = np.eye(len(bench.scenario.styles))
    unweighted = overridden(bench.scenario, {"step_size": "0"})
    decays = {f"tap_decay {d}": overridden(bench.scenario, {"tap_decay": d}) for d in _DECAYS}
    rows, bots = [], bench.main_bots()
    for ally in map(bench.agent, (PLUS, "implant-tap")):
        cells = defaultdict(list)
        for bot in bots:
            wrong = sure[(style_of(bench, bot) + 1) % len(sure)]
            variants = {
                "whole": (bench.scenario, ally),
                "no online weights": (unweighted, ally),
                **{name: (scenario, ally) for name, scenario in decays.items()},
                "belief frozen at even": (bench.scenario, _believing(ally, sure.mean(0))),
                "belief wrong": (bench.scenario, _believing(ally, wrong)),
            }
            for name, (scenario, variant) in variants.items():
                played = bench.under(name, scenario=scenario).play(variant, bot)
                cells[name].append(wins_text(played.won))
        rows += [[ally.name, name, *wins] for name, wins in cells.items()]
    note = (
        "Rounds won with one part changed. The wrong belief is sure of the next style. For a "
        "belief, implant-plus is given the TAP that partners of that mix usually leave."
    )
    bench.study.table("Ablations", note, ["ally", "variant", *bots], rows)
