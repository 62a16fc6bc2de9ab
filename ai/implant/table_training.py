"""Learns IMPLANT's policies as tables, for a game whose states can be numbered.

Each style gets a world model and a count of what its player does. One more of each, with the styles
taking turns, stands for a player who is not yet known.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..arrays import Floats
from ..mdp.environment import learn_model
from .games import player_action_in, small_seed
from .policies import Tables
from .pooling import pool
from .tap import NO_ACTION

_LONGEST_TURN = 100  # Steps beside one style before the next takes over.
_FEWEST_TURNS = 24  # For each style, which shortens the turns of a brief training.


def learn_tables(
    envs: Sequence[Any],
    player_actions: int,
    steps: int,
    discount: float,
    seed: int,
    on_steps: Callable[[int], object],
) -> tuple[Tables, Floats]:
    """Learn from `steps` steps beside each style, and as many beside all of them in turn.

    Also returns the player's actions in each of those, as [style, action].
    """
    turn_length = max(1, min(_LONGEST_TURN, int(steps) // (_FEWEST_TURNS * len(envs))))
    models, counts = [], []
    for number, group in enumerate([*([env] for env in envs), envs]):
        rotation = _Rotation(group, player_actions, turn_length)
        models.append(learn_model(rotation, steps, discount, small_seed(seed, number)))
        counts.append(rotation.counts)
        on_steps(steps)
    return Tables(pool(models), models[0].numbering), np.array(counts)


class _Rotation:
    """Environments that take turns, with a count of the player's actions.

    A turn lasts an episode, or `turn_length` steps. An episode that outlasts its turn looks cut off
    to the learner, but is only paused, so that its later states are met too.
    """

    def __init__(self, envs: Sequence[Any], player_actions: int, turn_length: int) -> None:
        self.observation_space, self.action_space = envs[0].observation_space, envs[0].action_space
        self.counts: Floats = np.zeros(player_actions)
        self._envs, self._turn_length = envs, turn_length
        self._current, self._steps = -1, 0
        self._paused: dict[int, tuple[Any, Any]] = {}  # The observation and info to resume from.

    def reset(self, seed: int | None = None) -> Any:
        if seed is not None:
            for number, env in enumerate(self._envs):
                env.reset(seed=small_seed(seed, number))
        self._current, self._steps = (self._current + 1) % len(self._envs), 0
        return self._paused.pop(self._current, None) or self._envs[self._current].reset()

    def step(self, action: int) -> Any:
        state, reward, ended, cut_off, info = self._envs[self._current].step(action)
        if (seen := player_action_in(info, len(self.counts))) != NO_ACTION:
            self.counts[seen] += 1
        self._steps += 1
        if self._steps >= self._turn_length and not (ended or cut_off):
            self._paused[self._current], cut_off = (state, info), True
        return state, reward, ended, cut_off, info
