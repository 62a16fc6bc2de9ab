"""Everything that IMPLANT learns offline, from one Gymnasium environment for each style of player.

Each style gets a world model and a count of what its player does. One more of each, with the styles
taking turns, stands for a player who is not yet known.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ai.arrays import Floats
from ai.chance import derive_seed
from ai.checks import checked_real, checked_whole
from ai.implant.belief import PlayerModel
from ai.implant.model import ImplantModel
from ai.implant.pooling import pool
from ai.mdp.environment import learn_model
from ai.mdp.spaces import Numbering

_LONGEST_TURN = 100  # Steps beside one style before the next takes over.
_FEWEST_TURNS = 24  # For each style, which shortens the turns of a brief training.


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
    player_actions = checked_whole("player_actions", player_actions, least=1)
    checked_real("steps", steps, least=1)
    spaces = {
        (Numbering.of_states(env.observation_space), Numbering.of_actions(env.action_space))
        for env in envs.values()
    }
    if len(spaces) > 1:
        raise ValueError("every style's environment must have the same spaces")
    groups = [*([env] for env in envs.values()), list(envs.values())]
    turn_length = max(1, min(_LONGEST_TURN, int(steps) // (_FEWEST_TURNS * len(envs))))
    models, counts = [], []
    for number, group in enumerate(groups):
        rotation = _Rotation(group, player_actions, turn_length)
        models.append(learn_model(rotation, steps, discount, _small_seed(seed, number)))
        counts.append(rotation.counts + 1)  # So that no action rules a style out for good.
    likelihood = np.array([count / count.sum() for count in counts])
    player = PlayerModel(likelihood[:, None], styleless_prior=1 / len(groups))
    space, first_action = models[0].numbering, models[0].first_action
    return ImplantModel(tuple(envs), space.count, pool(models), player, space, first_action)


def _small_seed(*labels: int) -> int:
    """Some environments hand their seed to a generator that takes only 32 bits."""
    return derive_seed(*labels) % 2**32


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
                env.reset(seed=_small_seed(seed, number))
        self._current, self._steps = (self._current + 1) % len(self._envs), 0
        return self._paused.pop(self._current, None) or self._envs[self._current].reset()

    def step(self, action: int) -> Any:
        state, reward, ended, cut_off, info = self._envs[self._current].step(action)
        if "player_action" not in info:
            raise ValueError('each step must give info["player_action"]')
        if (seen := info["player_action"]) is not None:
            self.counts[checked_whole("player_action", seen, 0, len(self.counts) - 1)] += 1
        self._steps += 1
        if self._steps >= self._turn_length and not (ended or cut_off):
            self._paused[self._current], cut_off = (state, info), True
        return state, reward, ended, cut_off, info
