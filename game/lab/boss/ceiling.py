"""The IMPLANT study: how near the ally comes to a look-ahead search, also in new scenarios."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ai.chance import derive_seed
from game.boss import mode as boss_mode
from game.core.models.finding import with_parts
from game.core.session import Round
from game.lab.bench import NotApplicableError
from game.lab.boss.bench import ADAPTIVE, BLIND, PLUS, BossBench
from game.lab.boss.builds import BUILD_SEEDS, rebuilt, with_blind, with_steps
from game.lab.boss.lookahead import ALLY_ACTIONS, ALLY_DEPTH, ALLY_ROLLOUTS, LookaheadAlly
from game.lab.roster import Roster
from game.lab.statistics import wins_text
from game.lab.text import WithCode
from game.storage.folders import shipped, yaml_files

_LOOKAHEAD = "looking ahead"


def _look_ahead(bench: BossBench, bot: str) -> Round:
    spec = replace(bench.agent(PLUS), name=_LOOKAHEAD)
    session = bench.session(spec, [bot], bench.seeds(bench.rounds))
    seed = derive_seed("ceiling", bench.seed)
    session.match.agent = LookaheadAlly(bench.roster.players[bot], seed, session)
    return bench.series(session)[0]


def ceiling(bench: BossBench) -> None:
    bench, bots = bench.under("ceiling"), bench.main_bots()
    grid = bench.grid([BLIND, PLUS])
    grid[_LOOKAHEAD] = {bot: _look_ahead(bench, bot) for bot in bots}
    bench.study.table(
        "The ceiling",
        WithCode(
            f"Looking ahead plays each of the best {ALLY_ACTIONS} actions of `implant-plus` in "
            f"{ALLY_ROLLOUTS} rollouts of {ALLY_DEPTH} turns, with the real rules, the real bot "
            "and fresh dice. A better search could win more."
        ),
        ["ally", *bots, "mean"],
        [[a, *(wins_text(r.won) for r in grid[a].values()), f"{grid.wins(a):.1%}"] for a in grid],
    )


def new_scenarios(bench: BossBench) -> None:
    mode, rows, gaps, spreads = bench.game.mode, [], [], []
    if bench.scenario != mode.scenario():
        raise NotApplicableError("it has scenarios of its own, and runs with the shipped one")
    others = ("implant", ADAPTIVE, BLIND)
    for path in yaml_files(shipped("data", "lab", "scenarios")):
        scenario, bots = mode.scenario(path), [b.stem for b in yaml_files(path.with_suffix(""))]
        first = with_blind(rebuilt(bench, path.stem, scenario, 0), 0)
        first = replace(first, roster=Roster.of(mode, scenario))
        grid = first.grid([*others, PLUS], bots)
        wins = [grid.wins(PLUS), *(_wins_with_seed(first, seed, bots) for seed in BUILD_SEEDS)]
        top = float(np.mean([_look_ahead(first, bot).won.mean() for bot in bots]))
        cells = (*map(grid.wins, others), *wins, top)
        rows.append([scenario.name, *(f"{cell:.1%}" for cell in cells)])
        gaps.append(top - min(wins))
        spreads.append(max(wins) - min(wins))
    bench.study.table(
        "New scenarios",
        WithCode(
            "Mean wins over each one's bots. These scenarios, in data/lab/scenarios, were written "
            "after the learner was finished, and have no `learning` section."
        ),
        ["scenario", *others, *(f"{PLUS}, seed {seed}" for seed in (0, *BUILD_SEEDS)), _LOOKAHEAD],
        rows,
    )
    bench.study.target(
        "New scenarios",
        "within 10 points of looking ahead, and within 6 across build seeds",
        f"at most {100 * max(gaps):.1f} points behind; at most {100 * max(spreads):.1f} apart",
        max(gaps) <= 0.1 and max(spreads) <= 0.06,
    )


def _wins_with_seed(bench: BossBench, seed: int, bots: Sequence[str]) -> float:
    """The wins of `implant-plus` when its network is learned again from this seed."""
    lighter, bare = with_steps(bench.scenario, bench.effort), replace(bench.model, plus=None)
    model = with_parts(lighter, bare, [boss_mode.PLUS], seed, bench.progress.part())
    other = bench.under(f"{bench.condition}, build seed {seed}", model=model)
    return other.grid([PLUS], bots).wins(PLUS)
