"""The IMPLANT study: the paper's figures and tables, and how they hold up across builds."""

import time

import numpy as np

from game.core.env import Seat
from game.core.jobs.parallel import ALL_CORES
from game.core.session import Session
from game.lab.bench import Grid
from game.lab.boss import players
from game.lab.boss.bench import ADAPTIVE, BLIND, COMPARED, PLUS, BossBench
from game.lab.boss.builds import BUILD_SEEDS, rebuilt, with_blind
from game.lab.findings import Bars
from game.lab.roster import USUAL_BOTS
from game.lab.statistics import half_width, mean_text, p_text, points, welch, wins_text
from game.lab.text import WithCode

_ACROSS_BUILDS = ("scripted", "implant", "implant-tap", ADAPTIVE, BLIND, PLUS)
_TIMED_FIGHTS = 5


def headline(bench: BossBench) -> None:
    bench.fitting(USUAL_BOTS)  # For its note on any that are left out.
    grid = bench.grid(bench.agents())
    _wins_and_scores(bench, grid)
    _significance(bench, grid)
    _charts(bench, grid)
    _across_builds(bench, grid)


def _wins_and_scores(bench: BossBench, grid: Grid) -> None:
    study, bots, allies = bench.study, bench.main_bots(), list(grid)
    study.table(
        "Rounds won (the paper's Figure 4)",
        WithCode(
            f"{bench.rounds:,} fights a cell, with 95% Wilson intervals. The paper shows "
            "`implant-tap` above `implant` with every player, and gives no numbers in its text."
        ),
        ["ally", *bots, "mean"],
        [[a, *(wins_text(r.won) for r in grid[a].values()), f"{grid.wins(a):.1%}"] for a in allies],
    )
    study.table(
        "Score (the paper's Figure 5)",
        "The heroes' remaining health less the foes', with 95% intervals; then the median turns.",
        ["ally", *bots, "turns"],
        [
            [
                ally,
                *(mean_text(played.scores) for played in grid[ally].values()),
                " / ".join(f"{np.median(played.turns):.0f}" for played in grid[ally].values()),
            ]
            for ally in allies
        ],
    )


def _significance(bench: BossBench, grid: Grid) -> None:
    bots = bench.main_bots()
    rows = [[WithCode("paper: `implant-tap`, score"), *["< 0.01"] * len(bots)]]
    for ally in COMPARED[1:]:
        for measure, field in ("score", "scores"), ("wins", "won"):
            p_values = (p_text(_p_value(grid, ally, bot, field)) for bot in bots)
            rows.append([WithCode(f"`{ally}`, {measure}"), *p_values])
    note = WithCode("p-values of one-tailed Welch tests against `implant`.")
    bench.study.table("Significance (the paper's Table 1)", note, ["test", *bots], rows)


def _charts(bench: BossBench, grid: Grid) -> None:
    for file, title, field, scale in (
        ("implant-wins", "Rounds won, %", "won", 100),
        ("implant-score", "Mean score", "scores", 1),
    ):
        cells = {ally: [scale * getattr(r, field) for r in grid[ally].values()] for ally in grid}
        series = {a: [(v.mean(), half_width(v)) for v in cells[a]] for a in _ACROSS_BUILDS[::-1]}
        chart = Bars(file, "The ally beside each bot", title, bench.main_bots(), series)
        bench.study.charts.append(chart)


def _p_value(grid: Grid, ally: str, bot: str, field: str) -> float:
    return welch(getattr(grid[ally][bot], field), getattr(grid["implant"][bot], field))


def _across_builds(bench: BossBench, first: Grid) -> None:
    builds, grids, seconds = [bench], {"the model in use": first}, []
    for seed in BUILD_SEEDS if bench.effort == 1 else BUILD_SEEDS[:1]:
        started = time.perf_counter()
        other = rebuilt(bench, f"build seed {seed}", bench.scenario, seed)
        seconds.append(time.perf_counter() - started)
        builds.append(with_blind(other, seed))
        grids[other.condition] = builds[-1].grid(_ACROSS_BUILDS)
    allies = _ACROSS_BUILDS
    bench.study.table(
        "Other builds",
        f"Percent won with {' / '.join(bench.main_bots())}, for models built from other seeds"
        + ("." if bench.effort == 1 else f", here with {bench.effort:.0%} of the steps."),
        ["model", *allies],
        [[name, *(_percents(grid, ally) for ally in allies)] for name, grid in grids.items()],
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
    players.blends(builds)
    players.unfamiliar(builds)


def _percents(grid: Grid, ally: str) -> str:
    return " / ".join(f"{100 * played.won.mean():.0f}" for played in grid[ally].values())


def _query_time(bench: BossBench, ally: str) -> str:
    return f"{1000 * _seconds_per_turn(bench, ally):.2f} ms"


def _judge(bench: BossBench, grids: list[Grid]) -> None:
    """Each target is judged on the worst of the builds."""
    target = bench.study.target
    for ally, margin in (("implant-tap", 0.1), ("implant-plus", 0.2)):
        gain = min(grid.wins(ally) - grid.wins("implant") for grid in grids)
        p = max(
            _p_value(g, ally, bot, field)
            for g in grids
            for bot in g[ally]
            for field in ("won", "scores")
        )
        target(
            WithCode(f"`{ally}` against `implant`"),
            f"more wins and score with each bot, p < 0.01; {points(margin)} points on average",
            f"p at most {p_text(p)}; at least {points(gain)} points",
            p < 0.01 and gain >= margin,
        )
    for ally, goal in ((PLUS, 0.88), (BLIND, 0.65)):
        wins = [grid.wins(ally) for grid in grids]
        measured = " / ".join(f"{each:.1%}" for each in wins)
        target(WithCode(f"`{ally}`"), f"wins {goal:.0%} on average", measured, min(wins) >= goal)
    lead = min(grid.wins("implant") - grid.wins("scripted") for grid in grids)
    target(
        "A fair baseline",
        WithCode(
            "`implant`, with the steps of all styles together and its own tolerance, "
            "beats `scripted`"
        ),
        f"at least {points(lead)} points",
        lead > 0,
    )


def _seconds_per_turn(bench: BossBench, name: str) -> float:
    """How long an ally takes to choose and to learn in a live fight, where nothing is compiled."""
    game = bench.game.between(bench.agent(name), [bench.entry(bench.main_bots()[0])])
    session, seconds = Session(game, bench.seeds(1)), []
    env, ally, bot = session.match.env, session.match.agent, session.match.player
    for _ in range(_TIMED_FIGHTS):
        session.next_round()
        while not session.over:
            seen = env.observe(Seat.AGENT)
            _ = (
                seen.states,
                seen.legal,
                seen.contexts,
            )  # Worked out now, so that they are not timed.
            started = time.perf_counter()
            actions, chosen = ally.act(seen), time.perf_counter()
            step = env.step(bot.act(env.observe(Seat.PLAYER, actions)), actions)
            stepped = time.perf_counter()
            ally.observe(step.seen_from(Seat.AGENT))
            seconds.append(chosen - started + time.perf_counter() - stepped)
    return sum(seconds) / len(seconds)
