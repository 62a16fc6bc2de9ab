"""The simulators, what a build adds to them, and the whole `build_model` command."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from game.boss.training.trials import BossBuild
from game.core.jobs.progress import Progress
from game.core.models.finding import find_model
from game.duel.training.trials import DuelBuild
from game.modes import BOSS, DUEL
from game.storage.folders import shipped
from tests.benchmarks.measuring import Row, run_game, seconds, timed

BATCHES = 1500


def rows():
    yield compiling()
    for mode, build, policy in (
        (BOSS, BossBuild, lambda model: model.pooled),
        (DUEL, DuelBuild, lambda model: model.policies["generalist"]),
    ):
        scenario = mode.scenario()
        rate = simulation(build(scenario, 0, Progress()), policy(find_model(mode, scenario)))
        yield Row(f"Simulation, {mode.name}", f"{rate / 1e6:.1f} million")
    yield from whole_command()
    for mode in (BOSS, DUEL):
        compile_kernels(mode)
    yield overhead(BOSS)
    yield overhead(DUEL)


def compiling():
    script = Path(__file__).with_name("compile_time.py")
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ADAPTIVE_ARENA_HOME=home):
        spent = float(subprocess.check_output([sys.executable, script], cwd=shipped()))
    return Row("Compiling, in a first `build_model` of both modes", f"{spent:.0f} s of one core")


def compile_kernels(mode):
    scenario = mode.scenario()
    rough = scenario.learning.model_copy(update={"steps_per_style": 10_000})
    mode.build(scenario.model_copy(update={"learning": rough}), 0, 1, Progress())


def simulation(build, policy):
    """Turns a second, with a bot as the player and the learned policy's recorded actions."""
    simulator, actions = build.simulator(build.styles), []
    for _ in range(BATCHES):
        actions.append(policy.best(*simulator.observe()))
        simulator.step(actions[-1])

    def replay(simulator):
        for each in actions:
            simulator.step(each)

    quickest = min(seconds(partial(replay, build.simulator(build.styles))) for _ in range(5))
    return BATCHES * len(actions[0]) / quickest


def overhead(mode):
    """The simulator is timed within the build, so that both meet the machine at the same speed."""
    times = []
    # Every kernel of the rules goes through `run`: the turn, the bots and the observations.
    with patch.object(mode.env, "run", timed(mode.env.run, times)):
        spent = seconds(partial(mode.build, mode.scenario(), 0, 1, Progress()))
    return Row(
        f"A build against only simulating its turns, {mode.name}",
        f"{spent / sum(times):.1f}× ({spent:.1f} s on one thread)",
    )


def whole_command():
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ADAPTIVE_ARENA_HOME=home):
        root = Path(home)
        first, _ = build_model(2, root)
        runs = [[build_model(jobs, root) for jobs in (1, 2)] for _ in range(2)]
        (one, _), (two, memory) = (min(tries) for tries in zip(*runs, strict=True))
        is_same = contents(root / "1") == contents(root / "2")
    yield Row(
        "`build_model`, both modes, once compiled",
        f"{two:.1f} s; {memory / 1e6:.0f} MB ({first:.0f} s with compiling)",
    )
    yield Row(
        "`--jobs 2` against `--jobs 1`",
        f"{one / two:.2f}×; {'identical' if is_same else 'different'}",
    )


def build_model(jobs, root):
    return run_game("build_model", f"--jobs={jobs}", f"--out={root / str(jobs)}")


def contents(folder):
    return {
        (path.name, name): array.tobytes()
        for path in folder.glob("*.npz")
        for name, array in np.load(path).items()
    }
