"""The two studies, each a list of parts that add their findings in turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.core.mode import Mode
from game.core.progress import Progress
from game.lab import (
    cdms_probes,
    cdms_results,
    comparison,
    difficulty,
    implant_probes,
    implant_results,
    loops,
    new_styles,
    outside,
)
from game.lab.bench import Bench
from game.lab.findings import Study


@dataclass(frozen=True)
class Plan:
    mode: str
    title: str
    parts: dict[str, Callable[[Bench], None]]


PLANS = {
    "implant": Plan(
        "boss",
        "IMPLANT: the boss fight",
        {
            "Six allies, and other builds": implant_results.headline,
            "The control scenario": implant_results.control,
            "Build effort": implant_results.build_effort,
            "Reading the player": implant_probes.reading,
            "Circular reading": implant_probes.circular_reading,
            "Ablations": implant_probes.ablations,
            "Unfamiliar players": implant_probes.unfamiliar_players,
            "Skill": implant_probes.skill,
            "Difficulty": difficulty.boss_difficulty,
            "Outside problems": outside.outside_problems,
        },
    ),
    "cdms": Plan(
        "duel",
        "CDMS: the duel",
        {
            "Bots against scripts": cdms_results.table_one,
            "The paper's experiment": cdms_results.paper_experiment,
            "Every rival": cdms_probes.all_rivals,
            "Cheap tricks": loops.cheap_tricks,
            "Learning new styles": new_styles.learning_new_styles,
            "The equilibrium": cdms_probes.equilibrium,
            "Difficulty": difficulty.duel_difficulty,
        },
    ),
}


def run_study(
    name: str, mode: Mode, scenario: Any, model: Any, seed: int, rounds: int, progress: Progress
) -> Study:
    plan = PLANS[name]
    bench = Bench(mode, scenario, model, seed, rounds, Study(name, plan.title), progress)
    progress.total = len(plan.parts)
    for progress.stage, part in plan.parts.items():
        part(bench)
        progress.advance(1)
    return bench.study


def run_comparison(
    own: str, mode: Mode, scenario: Any, model: Any, seed: int, rounds: int, progress: Progress
) -> Study:
    """`own` names the user's agent, which is among those of `mode`."""
    study = Study(f"agent-{mode.name}", "Your agent beside the built-in ones")
    comparison.compare(Bench(mode, scenario, model, seed, rounds, study, progress), own)
    return study
