"""The native vector environments beside a synchronous vector of CartPoles."""

from functools import partial

import gymnasium

import game.envs  # noqa: F401 (it registers them)
from tests.benchmarks.measuring import Row, best_seconds

FIGHTS, STEPS = 1024, 100


def rows():
    peer = gymnasium.make_vec("CartPole-v1", FIGHTS, vectorization_mode="sync")
    names = ("Ally-v0", "Rival-v0")
    ours = [gymnasium.make_vec(f"AdaptiveArena/{name}", FIGHTS) for name in names]
    peer_time, *times = best_seconds(*map(stepping, (peer, *ours)), repeats=5)
    for name, spent in zip(names, times, strict=True):
        rate = FIGHTS * STEPS / spent / 1e6
        measured = f"{rate:.1f} million steps a second; {peer_time / spent:.0f}× CartPole"
        yield Row(f"`{name}`, {FIGHTS:,} at once", measured)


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
