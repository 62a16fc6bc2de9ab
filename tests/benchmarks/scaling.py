"""How learning one MDP grows with its steps and with its states."""

import tracemalloc
from functools import partial

import numpy as np

from ai.chance import uniform
from ai.mdp.action_values import Smoothing
from ai.mdp.builder import Outcome
from game.boss.rules.feature_table import grains
from game.boss.training.trials import BossBuild
from game.core.jobs.progress import Progress
from game.core.models.training import train
from game.modes import BOSS
from tests.benchmarks.measuring import Row, best_seconds

STEPS_PER_STATE = 40


def rows():
    scenario = BOSS.scenario()
    build, smoothing = BossBuild(scenario, 0, Progress()), Smoothing(grains(scenario), 20, 40)
    fights = [
        partial(learn, partial(build.simulator, [0]), n, smoothing) for n in (500_000, 5_000_000)
    ]
    yield growth("Ten times the steps, in the boss fight", fights)
    webs = [
        partial(learn, partial(Web, states), STEPS_PER_STATE * states, Smoothing())
        for states in (20_000, 200_000)
    ]
    yield growth("Ten times the states and the steps, in a random web", webs)


def learn(new_simulator, steps, smoothing):
    return train(new_simulator(), steps, 0.85, smoothing, lambda values: 0.0, 0, Progress())


def growth(what, works):
    small, large = best_seconds(*works)
    (few, little), (many, much) = map(states_and_peak_bytes, works)
    return Row(
        what,
        f"{large / small:.1f}× the time; {few:,} to {many:,} states, "
        f"{little / 1e6:.0f} to {much / 1e6:.0f} MB",
    )


def states_and_peak_bytes(work):
    tracemalloc.start()
    try:
        return work().states, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


class Web:
    """Every action leads to one of three states anywhere. The keys are spread over 10**15 numbers,
    so that memory could not follow their range."""

    actions, count = 8, 600

    def __init__(self, states):
        self._size, self._random = states, np.random.default_rng(1)
        self._states = self._random.integers(states, size=self.count)
        self._legal = np.ones((self.count, self.actions), dtype=bool)

    def observe(self):
        return self._states * (10**15 // self._size), self._legal

    def step(self, actions):
        pairs = self._states * self.actions + actions
        ways = self._random.integers(3, size=self.count)
        self._states = (uniform(7, 3 * pairs + ways) * self._size).astype(np.int64)
        return Outcome(self.observe()[0], uniform(8, pairs), np.zeros(self.count, dtype=bool))
