"""The native vector environments, beside synchronous vectors of CartPole and of Minigrid."""

from functools import partial

import gymnasium
import numpy as np

import game.envs  # noqa: F401 (it registers them)
from ai.chance import pick
from game.storage.folders import shipped
from tests.benchmarks.measuring import Row, best_seconds

FIGHTS, STEPS = 1024, 100
BOARDS = (("BoardAlly-v0", "quay"), ("BoardAlly-v0", "tide"), ("BoardHero-v0", "quay"))


def rows():
    peer = gymnasium.make_vec("CartPole-v1", FIGHTS, vectorization_mode="sync")
    names = ("Ally-v0", "Rival-v0")
    ours = [gymnasium.make_vec(f"AdaptiveArena/{name}", FIGHTS) for name in names]
    peer_time, *times = best_seconds(*map(stepping, (peer, *ours)), repeats=5)
    for name, spent in zip(names, times, strict=True):
        rate = FIGHTS * STEPS / spent / 1e6
        measured = f"{rate:.1f} million steps a second; {peer_time / spent:.0f}× CartPole"
        yield Row(f"`{name}`, {FIGHTS:,} at once", measured)
    for count in 8, 32, 256:
        yield from board_rows(count)


def board_rows(count):
    peer = gymnasium.make_vec("minigrid:MiniGrid-DoorKey-8x8-v0", count, vectorization_mode="sync")
    ours = [LegalSteps(name, board, count) for name, board in BOARDS]
    peer_time, *times = best_seconds(stepping(peer), *ours, repeats=3)
    for (name, board), spent, run in zip(BOARDS, times, ours, strict=True):
        rates = f"{count * STEPS / spent:,.0f} steps and {run.turns / spent:,.0f} turns a second"
        yield Row(
            f"`{name}`, {board}, {count} at once", f"{rates}; {peer_time / spent:.1f}× Minigrid"
        )


def stepping(envs):
    """Random actions, drawn beforehand. A first run compiles, and spreads the fights out."""
    envs.reset(seed=0)
    envs.action_space.seed(0)
    run = partial(step_through, envs, [envs.action_space.sample() for _ in range(STEPS)])
    run()
    return run


def step_through(envs, actions):
    for each in actions:
        envs.step(each)


class LegalSteps:
    """Random steps within the mask. Drawing them is part of the time."""

    def __init__(self, name, board, count):
        path = shipped("data", "scenarios", f"{board}.yaml")
        self.envs = gymnasium.make_vec(f"AdaptiveArena/{name}", count, scenario=path)
        self.clock = self.envs.feature_names.index("turn")
        self()

    def __call__(self):
        (seen, info), random = self.envs.reset(seed=0), np.random.default_rng(0)
        self.turns = 0
        for _ in range(STEPS):
            before, draws = seen[:, self.clock], random.random(len(seen))
            seen, *_, info = self.envs.step(pick(info["action_mask"], draws))
            self.turns += np.count_nonzero(seen[:, self.clock] > before)
