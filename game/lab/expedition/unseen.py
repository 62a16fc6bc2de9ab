"""Encounters that were written after the ally, each built and measured as `evaluate` would."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from ai.arrays import Floats
from ai.intervals import Difference
from game.board.mode import BOARD
from game.board.sections import Learning
from game.core.game import Game
from game.core.jobs.parallel import ALL_CORES, in_processes
from game.core.jobs.progress import Progress
from game.core.setup import Setup
from game.lab.bench import FULL_ROUNDS, Bench
from game.lab.entrants import Entrants
from game.lab.evaluation import Trial
from game.lab.expedition.runs import LAST, PLUS, SCRIPT
from game.lab.findings import Study
from game.lab.roster import Roster
from game.storage.folders import shipped, yaml_files

_ALLIES = (PLUS, SCRIPT, LAST)
_FEWEST_STEPS = 10_000


def _files() -> list[Path]:
    return yaml_files(shipped("data", "lab", "encounters"))


def count() -> int:
    return len(_files())


def measure(study: Study, seed: int, rounds: int, fights: int, progress: Progress) -> None:
    """Each ally plays `fights` fights with each bot. With few `rounds`, the builds are short."""
    tasks = [partial(_wins, path, seed, rounds, fights) for path in _files()]
    names, wins = zip(
        *in_processes(tasks, ALL_CORES if rounds >= FULL_ROUNDS else 1, progress), strict=True
    )
    every = np.array(wins)  # [encounter, ally, bot, seed]
    by_seed = [*every.mean(axis=2), every.mean(axis=(0, 2))]
    leads = [Difference.of(100 * (plus - script), 100) for plus, script, _ in by_seed]
    study.table(
        "Encounters that it has not met",
        f"Wins over {fights} fights with each of the melee, ranged and healer bots. These were "
        "written after the ally was tuned, and balanced with the script alone.",
        ["encounter", *_ALLIES, f"{PLUS} leads the script by"],
        [
            [name, *(f"{each.mean():.1%}" for each in allies), lead.text()]
            for name, allies, lead in zip([*names, "mean"], by_seed, leads, strict=True)
        ],
    )
    goal = f"10 points more than {SCRIPT}, on their mean"
    study.target("New encounters", goal, f"{leads[-1].text()} points", leads[-1].mean >= 10)


def _wins(
    path: Path, seed: int, rounds: int, fights: int, progress: Progress
) -> tuple[str, Floats]:
    """The encounter's name, and the wins by [ally, bot, seed]."""
    game = Game.of(BOARD, Setup(BOARD.typed_as, scenario=path))
    written, roster = game.written, Roster.of(BOARD, game.scenario)
    bench = Bench(game, roster, seed, rounds, Study("", ""), progress.part())
    steps = max(_FEWEST_STEPS, round(bench.effort * written.learning.steps))
    lighter = written.model_copy(update={"learning": Learning(steps=steps)})
    model = BOARD.unpack_model(written, BOARD.build(lighter, 0, 1, progress.part()).arrays)
    bench = replace(bench.under("main", model=model), rounds=fights)
    lineups = [[bench.entry(bot)] for bot in bench.main_bots()]
    cells = Trial(Entrants(game, _ALLIES), lineups, rounds=1, builds=1).play(bench, written)
    progress.advance(fights)
    return written.name, np.reshape([cell.wins for cell in cells], (len(_ALLIES), len(lineups), -1))
