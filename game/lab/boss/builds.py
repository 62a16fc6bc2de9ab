"""The IMPLANT study: models built for other rules, or with less effort."""

from dataclasses import replace

from game.boss.scenario import BossScenario, Scaling
from game.boss.training.build import learn_worlds
from game.boss.training.trials import BossBuild
from game.core.progress import ALL_CORES
from game.lab.bench import NotApplicableError
from game.lab.boss.bench import COMPARED, PLUS, BossBench
from game.lab.findings import Lines
from game.lab.roster import counted
from game.lab.text import WithCode

_EASED_HEALTH = (0.9, 0.8)
_EFFORTS = (0.003, 0.01, 0.03, 0.1, 0.3)


def _with_steps(scenario: BossScenario, share: float) -> BossScenario:
    steps = max(3000, round(scenario.learning.steps_per_style * share))
    learning = scenario.learning.model_copy(update={"steps_per_style": steps})
    return scenario.model_copy(update={"learning": learning})


def rebuilt(bench: BossBench, condition: str, scenario: BossScenario, seed: int) -> BossBench:
    lighter = _with_steps(scenario, bench.effort)
    built = bench.game.mode.build(lighter, seed, ALL_CORES, bench.progress.part())
    model = bench.game.mode.unpack_model(scenario, built.arrays)
    return bench.under(condition, scenario=scenario, model=model)


def control(bench: BossBench) -> None:
    bots = bench.main_bots()
    if not any(status.finisher for status in bench.scenario.statuses.values()):
        raise NotApplicableError("this scenario has no combos to take away")
    statuses = {
        name: status.model_copy(update={"finisher": None})
        for name, status in bench.scenario.statuses.items()
    }
    plain = rebuilt(bench, "plain", bench.scenario.model_copy(update={"statuses": statuses}), 0)
    allies = ("scripted", *COMPARED, "oracle")
    grids = [(bench.scenario.name, bench.grid(allies)), ("plain", plain.grid(allies))]
    for health in _EASED_HEALTH:
        name, scenario = (
            f"plain, {health:.0%} health",
            plain.scenario.scaled(Scaling(health=health)),
        )
        grids.append((name, plain.under(name, scenario=scenario).grid(allies)))
    bench.study.table(
        "Control: the same fight with no combos",
        WithCode(
            f"Mean wins over {counted(bots)}. `plain` has no finishers, and its own model. It is "
            "hard to win at all, so it is also played against weaker foes."
        ),
        ["scenario", *allies],
        [[name, *(f"{grid.wins(ally):.1%}" for ally in allies)] for name, grid in grids],
    )


def build_effort(bench: BossBench) -> None:
    allies, bots, curve = ("implant", PLUS), bench.main_bots(), {}
    for share in (*(effort * bench.effort for effort in _EFFORTS), 1):
        scenario, model = _with_steps(bench.scenario, share), bench.game.model
        if share < 1:
            worlds = learn_worlds(BossBuild(scenario, 0, bench.progress.part()), ALL_CORES)
            pooled, *by_style = (world.values for world in worlds)
            model = replace(model, pooled=pooled, by_style=tuple(by_style))
        steps = scenario.learning.steps_per_style * len(scenario.styles)
        curve[steps] = bench.under(f"{steps} steps", model=model).grid(allies, bots)
    bench.study.table(
        "Win rate against build effort",
        "Mean wins when only the MDPs are learned again, each ally's from this many turns.",
        ["turns", *(f"{steps:,}" for steps in curve)],
        [[ally, *(f"{grid.wins(ally):.1%}" for grid in curve.values())] for ally in allies],
    )
    series = {a: (list(curve), [100 * grid.wins(a) for grid in curve.values()]) for a in allies}
    axes = ("Simulated turns", "Rounds won, %")
    bench.study.charts.append(
        Lines("implant-effort", "Build effort", axes, series, logarithmic=True)
    )
