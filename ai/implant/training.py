"""Everything that IMPLANT learns offline, from one Gymnasium environment for each style of player.

Each style gets a world model and a count of what its player does. One more of each, with the styles
taking turns, stands for a player who is not yet known.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np

from ai.arrays import Floats
from ai.chance import derive_seed
from ai.implant.belief import PlayerModel
from ai.mdp.action_values import ActionValues
from ai.mdp.environment import learn_model


@dataclass(frozen=True)
class ImplantModel:
    styles: tuple[str, ...]
    states: int
    worlds: tuple[ActionValues, ...]  # One for each style, and last the pooled one.
    player: PlayerModel


def learn_implant(
    envs: Mapping[str, Any],
    player_actions: int,
    steps: int = 100_000,
    discount: float = 0.99,
    seed: int = 0,
) -> ImplantModel:
    """Learn from `steps` steps beside each named style, and as many beside all of them in turn.

    An environment's actions are the agent's. It simulates the player itself, and each step's
    `info["player_action"]` is what they did: a number below `player_actions`, or None.
    """
    if len(envs) < 2:
        raise ValueError("envs must name at least two styles of player")
    if player_actions < 1:
        raise ValueError(f"player_actions must be at least 1, not {player_actions}")
    sizes = {(_size(env.observation_space), _size(env.action_space)) for env in envs.values()}
    if len(sizes) > 1:
        raise ValueError("every style's environment must have the same spaces")
    groups = [*([env] for env in envs.values()), list(envs.values())]
    worlds, counts = [], []
    for number, group in enumerate(groups):
        watched = _Watched(group, player_actions)
        worlds.append(learn_model(watched, steps, discount, _small_seed(seed, number)).values)
        counts.append(watched.counts + 1)  # So that no action rules a style out for good.
    likelihood = np.array([count / count.sum() for count in counts])
    player = PlayerModel(likelihood[:, None], styleless_prior=1 / len(groups))
    return ImplantModel(tuple(envs), sizes.pop()[0], tuple(worlds), player)


def checked_number(name: str, number: Any, count: int) -> int:
    if not (isinstance(number, int | np.integer) and 0 <= number < count):
        raise ValueError(f"{name} must be a whole number from 0 to {count - 1}, not {number!r}")
    return int(number)


def _size(space: Any) -> int:
    shape, start = getattr(space, "shape", ()), getattr(space, "start", 0)
    if not hasattr(space, "n") or shape or start:
        raise ValueError(f"the spaces must be Discrete and start at 0, not {space}")
    return int(space.n)


def _small_seed(*labels: int) -> int:
    """Some environments hand their seed to a generator that takes only 32 bits."""
    return derive_seed(*labels) % 2**32


class _Watched:
    """Environments that take turns, episode by episode, with a count of the player's actions."""

    def __init__(self, envs: Sequence[Any], player_actions: int) -> None:
        self.observation_space, self.action_space = envs[0].observation_space, envs[0].action_space
        self.counts: Floats = np.zeros(player_actions)
        self._envs, self._turns, self._env = envs, cycle(envs), envs[0]

    def reset(self, seed: int | None = None) -> Any:
        if seed is not None:
            for number, env in enumerate(self._envs):
                env.reset(seed=_small_seed(seed, number))
        self._env = next(self._turns)
        return self._env.reset()

    def step(self, action: int) -> Any:
        *outcome, info = self._env.step(action)
        if "player_action" not in info:
            raise ValueError('each step must give info["player_action"]')
        if (seen := info["player_action"]) is not None:
            self.counts[checked_number("player_action", seen, len(self.counts))] += 1
        return *outcome, info
