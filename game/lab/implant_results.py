"""The IMPLANT study: the paper's figures and tables, and how they hold up across builds."""

import time
from dataclasses import replace

import numpy as np

from game.boss.scenario import BossScenario, Scaling
from game.boss.training.build import learn_worlds
from game.boss.training.trials import Gym
from game.core.engine import Engine
from game.core.progress import ALL_CORES
from game.core.runner import fight_seeds
from game.lab.bench import BOTS, Bench, Grid
from game.lab.findings import Bars, Lines
from game.lab.statistics import half_width, mean_text, p_text, points, welch, wins_text

_COMPARED = ("implant", "implant-tap", "implant-plus")
_BUILD_SEEDS = (1, 2, 3)
_EASED_HEALTH = (0.9, 0.8)
_EFFORTS = (0.003, 0.01, 0.03, 0.1, 0.3)


def headline(bench: Bench) -> None:
    study, allies = bench.study, list(bench.mode.agents)
    grid = bench.grid(allies)
    study.table(
        "Rounds won (the paper's Figure 4)",
        f"{bench.rounds:,} fights a cell, with 95% Wilson intervals. The paper shows `implant-tap` "
        "above `implant` with every player, and gives no numbers in its text.",
        ["ally", *BOTS, "mean"],
        [[a, *(wins_text(r.won) for r in grid[a].values()), f"{grid.wins(a):.1%}"] for a in allies],
    )
    study.table(
        "Score (the paper's Figure 5)",
        "The heroes' remaining health less the foes', with 95% intervals; then the median turns.",
        ["ally", *BOTS, "turns"],
        [
            [
                ally,
                *(mean_text(played.scores) for played in grid[ally].values()),
                " / ".join(f"{np.median(played.turns):.0f}" for played in grid[ally].values()),
            ]
            for ally in allies
        ],
    )
    study.table(
        "Significance (the paper's Table 1)",
        "p-values of one-tailed Welch tests against `implant`.",
        ["test", *BOTS],
        [["paper: `implant-tap`, score", *["< 0.01"] * len(BOTS)]]
        + [
            [f"`{ally}`, {measure}", *(p_text(_p(grid, ally, bot, field)) for bot in BOTS)]
            for ally in _COMPARED[1:]
            for measure, field in (("score", "scores"), ("wins", "won"))
        ],
    )
    for file, title, field, scale in (
        ("implant-wins", "Rounds won, %", "won", 100),
        ("implant-score", "Mean score", "scores", 1),
    ):
        cells = {ally: [scale * getattr(r, field) for r in grid[ally].values()] for ally in allies}
        series = {ally: [(v.mean(), half_width(v)) for v in row] for ally, row in cells.items()}
        study.charts.append(Bars(file, "The ally beside each bot", title, BOTS, series))
    _across_builds(bench, grid)


def _p(grid: Grid, ally: str, bot: str, field: str) -> float:
    return welch(getattr(grid[ally][bot], field), getattr(grid["implant"][bot], field))


def _with_steps(scenario: BossScenario, share: float) -> BossScenario:
    steps = max(3000, round(scenario.learning.steps_per_style * share))
    learning = scenario.learning.model_copy(update={"steps_per_style": steps})
    return scenario.model_copy(update={"learning": learning})


def _rebuilt(bench: Bench, condition: str, scenario: BossScenario, seed: int) -> Bench:
    lighter = _with_steps(scenario, bench.effort)
    built = bench.mode.build(lighter, seed, ALL_CORES, bench.progress.part())
    model = bench.mode.unpack_model(scenario, built.arrays)
    return bench.under(condition, scenario=scenario, model=model)


def _across_builds(bench: Bench, first: Grid) -> None:
    grids, seconds = {"the model in use": first}, []
    for seed in _BUILD_SEEDS if bench.effort == 1 else _BUILD_SEEDS[:1]:
        started = time.perf_counter()
        rebuilt = _rebuilt(bench, f"build seed {seed}", bench.scenario, seed)
        seconds.append(time.perf_counter() - started)
        grids[rebuilt.condition] = rebuilt.grid([*_COMPARED, "oracle", "scripted"])
    allies = ("scripted", *_COMPARED, "oracle")
    bench.study.table(
        "Other builds",
        "Percent won with melee / ranged / healer, for models built from other seeds"
        + ("." if bench.effort == 1 else f", here with {bench.effort:.0%} of the steps."),
        ["model", *allies],
        [[name, *(_triple(grid, ally) for ally in allies)] for name, grid in grids.items()],
    )
    bench.study.table(
        "Time (the paper's Table 2)",
        f"The quickest whole build ({bench.effort:.0%} of the steps, {ALL_CORES} threads), and the "
        "mean time to learn from a turn and choose the next action in a live fight.",
        ["ally", "paper: build", "build", "paper: query", "query"],
        [
            [ally, paper_build, f"{min(seconds):.0f} s", paper_query, _query_time(bench, ally)]
            for ally, paper_build, paper_query in (
                ("implant", "1 h 23 min", "2 ms"),
                ("implant-tap", "1 h 23 min", "11 ms"),
                ("implant-plus", "", ""),
            )
        ],
    )
    _judge(bench, list(grids.values()))


def _triple(grid: Grid, ally: str) -> str:
    return " / ".join(f"{100 * played.won.mean():.0f}" for played in grid[ally].values())


def _query_time(bench: Bench, ally: str) -> str:
    factory = bench.mode.agents[ally]
    match = bench.mode.match(bench.scenario, bench.model, factory, 1, Engine(compiled=False))
    team, spent = match.team, []  # type: ignore[attr-defined]
    match.seat(bench.lineup("melee")[0].bots[1])
    for seed in bench.seeds(5):
        match.begin(fight_seeds([seed], 0))
        while not match.over[0]:
            states, legal, contexts = team.fights.sight
            started = time.perf_counter()
            team.ally.observe(team.plan.actions, contexts, np.zeros(1))
            team.ally.choose(states, legal)
            spent.append(time.perf_counter() - started)
            match.step()
    return f"{1000 * np.mean(spent):.2f} ms"


def _judge(bench: Bench, grids: list[Grid]) -> None:
    """Each target is judged on the worst of the builds."""
    target = bench.study.target
    for ally, margin in (("implant-tap", 0.1), ("implant-plus", 0.2)):
        gain = min(grid.wins(ally) - grid.wins("implant") for grid in grids)
        p = max(
            _p(g, ally, bot, field) for g in grids for bot in BOTS for field in ("won", "scores")
        )
        target(
            f"`{ally}` against `implant`",
            f"more wins and score with each bot, p < 0.01; {points(margin)} points on average",
            f"p at most {p_text(p)}; at least {points(gain)} points",
            p < 0.01 and gain >= margin,
        )
    rates = [played.won.mean() for grid in grids for played in grid["implant-plus"].values()]
    gap = min(grid.wins("implant-plus") - grid.wins("oracle") for grid in grids)
    target(
        "`implant-plus`",
        "wins 50% to 90% with each bot; within 5 points of `oracle`",
        f"{min(rates):.0%} to {max(rates):.0%}; at worst {points(gap)} points",
        0.5 <= min(rates) <= max(rates) <= 0.9 and gap >= -0.05,
    )
    lead = min(grid.wins("implant") - grid.wins("scripted") for grid in grids)
    target(
        "A fair baseline",
        "`implant`, with the steps of all styles together and its own tolerance, beats `scripted`",
        f"at least {points(lead)} points",
        lead > 0,
    )


def control(bench: Bench) -> None:
    statuses = {
        name: status.model_copy(update={"finisher": None})
        for name, status in bench.scenario.statuses.items()
    }
    plain = _rebuilt(bench, "plain", bench.scenario.model_copy(update={"statuses": statuses}), 0)
    allies = ("scripted", *_COMPARED, "oracle")
    grids = {bench.scenario.name: bench.grid(allies), "plain": plain.grid(allies)}
    for health in _EASED_HEALTH:
        name, scenario = (
            f"plain, {health:.0%} health",
            plain.scenario.scaled(Scaling(health=health)),
        )
        grids[name] = plain.under(name, scenario=scenario).grid(allies)
    bench.study.table(
        "Control: the same fight with no combos",
        "Mean wins over the three bots. `plain` has no finishers, and its own model. It is hard to "
        "win at all, so it is also played against weaker foes.",
        ["scenario", *allies],
        [[name, *(f"{grid.wins(ally):.1%}" for ally in allies)] for name, grid in grids.items()],
    )


def build_effort(bench: Bench) -> None:
    allies, curve = ("implant", "implant-plus"), {}
    for share in (*(effort * bench.effort for effort in _EFFORTS), 1):
        scenario, model = _with_steps(bench.scenario, share), bench.model
        if share < 1:
            worlds = learn_worlds(Gym(scenario, 0, bench.progress.part()), ALL_CORES)
            pooled, *by_style = (world.values for world in worlds)
            model = replace(model, pooled=pooled, by_style=tuple(by_style))
        steps = scenario.learning.steps_per_style * len(scenario.styles)
        curve[steps] = bench.under(f"{steps} steps", model=model).grid(allies)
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
