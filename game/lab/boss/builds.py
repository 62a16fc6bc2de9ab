"""The IMPLANT study: models built for other rules, or with less effort."""

from dataclasses import replace

from game.boss import mode as boss_mode
from game.boss.scenario import BossScenario
from game.boss.sections import Scaling
from game.boss.training.build import learn_mdp
from game.boss.training.trials import BossBuild
from game.core.jobs.parallel import ALL_CORES
from game.core.models.finding import with_parts
from game.lab.bench import NotApplicableError
from game.lab.boss.bench import BLIND, COMPARED, PLUS, BossBench
from game.lab.findings import Lines
from game.lab.roster import counted
from game.lab.text import WithCode

BUILD_SEEDS = (1, 2)  # Besides 0, from which the shipped models were built.
_EASED_HEALTH = (0.9, 0.8)
_EFFORTS = (0.01, 0.03, 0.1, 0.3)


def with_steps(scenario: BossScenario, share: float) -> BossScenario:
    steps = max(3000, round(scenario.learning.steps_per_style * share))
    learning = scenario.learning.model_copy(update={"steps_per_style": steps})
    return scenario.model_copy(update={"learning": learning})


def rebuilt(bench: BossBench, condition: str, scenario: BossScenario, seed: int) -> BossBench:
    lighter = with_steps(scenario, bench.effort)
    built = bench.game.mode.build(lighter, seed, ALL_CORES, bench.progress.part())
    model = bench.game.mode.unpack_model(scenario, built.arrays)
    return bench.under(condition, scenario=scenario, model=model)


def with_blind(bench: BossBench, seed: int) -> BossBench:
    """Add the network of `implant-blind` to a rebuilt bench, with the same seed and effort."""
    lighter, progress = with_steps(bench.scenario, bench.effort), bench.progress.part()
    model = with_parts(lighter, bench.model, [boss_mode.BLIND], seed, progress)
    return bench.under(bench.condition, model=model)


def control(bench: BossBench) -> None:
    bots = bench.main_bots()
    if not any(status.finisher for status in bench.scenario.statuses.values()):
        raise NotApplicableError("this scenario has no combos to take away")
    statuses = {
        name: status.model_copy(update={"finisher": None})
        for name, status in bench.scenario.statuses.items()
    }
    plain = rebuilt(bench, "plain", bench.scenario.model_copy(update={"statuses": statuses}), 0)
    plain, allies = with_blind(plain, 0), ("scripted", *COMPARED, BLIND)
    grids = [(bench.scenario.name, bench.grid(allies)), ("plain", plain.grid(allies))]
    for health in _EASED_HEALTH:
        name = f"plain, {health:.0%} health"
        scenario = plain.scenario.scaled(Scaling(health=health))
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
        scenario, model = with_steps(bench.scenario, share), bench.game.model
        if share < 1:
            build = BossBuild(scenario, 0, bench.progress.part())
            model = replace(model, pooled=learn_mdp(build, list(build.styles)).values, plus=None)
            model = with_parts(scenario, model, [boss_mode.PLUS], 0, build.progress)
        steps = scenario.learning.steps_per_style
        curve[steps] = bench.under(f"{steps} steps", model=model).grid(allies, bots)
    bench.study.table(
        "Win rate against build effort",
        "Mean wins when only the MDP and the value network are learned again.",
        ["steps_per_style", *(f"{steps:,}" for steps in curve)],
        [[ally, *(f"{grid.wins(ally):.1%}" for grid in curve.values())] for ally in allies],
    )
    series = {a: (list(curve), [100 * grid.wins(a) for grid in curve.values()]) for a in allies}
    axes = ("steps_per_style", "Rounds won, %")
    bench.study.charts.append(
        Lines("implant-effort", "Build effort", axes, series, logarithmic=True)
    )
