"""An author's environments, one for each style of player, copied and played side by side."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..chance import derive_seed
from ..checks import checked_real, checked_whole, mask_in
from ..mdp.spaces import Numbering, box_size
from .tap import NO_ACTION

_AT_ONCE = 48  # Games, over all the styles.


class Turn(NamedTuple):
    rewards: Floats
    ended: Flags  # Nothing follows.
    cut_off: Flags  # By a time limit.
    player_actions: Ints


def small_seed(*labels: int | str) -> int:
    """Some environments hand their seed to a generator that takes only 32 bits."""
    return derive_seed(*labels) % 2**32


def player_action_in(info: Any, player_actions: int) -> int:
    if "player_action" not in info:
        raise ValueError('each step must give info["player_action"]')
    if (seen := info["player_action"]) is None:
        return NO_ACTION
    return checked_whole("player_action", seen, 0, player_actions - 1)


class Games:
    def __init__(self, envs: Sequence[Any], player_actions: int) -> None:
        self._envs = list(envs)
        # Some hold a socket or a window. Those are played as they are, which is only slower.
        with suppress(Exception):
            copies = range(max(1, round(_AT_ONCE / len(envs))))
            self._envs = [deepcopy(env) for _ in copies for env in envs]
        choices = Numbering.of_actions(envs[0].action_space)
        self.count, self.player_actions = len(self._envs), player_actions
        self.first_action, self.size = choices.starts[0], box_size(envs[0].observation_space)
        self.styles = np.arange(self.count) % len(envs)
        self.observations: list[Any] = [None] * self.count
        self.legal = np.ones((self.count, choices.count), dtype=bool)

    def begin(self, *labels: int | str) -> None:
        """Start every game, with a seed that follows from these labels."""
        for game, env in enumerate(self._envs):
            self._arrive(game, *env.reset(seed=small_seed(*labels, game)))

    def restart(self, games: Iterable[int]) -> None:
        for game in games:
            self._arrive(game, *self._envs[game].reset())

    def step(self, actions: Ints) -> Turn:
        """A game with NO_ACTION is left as it is."""
        results = [(0.0, False, False, NO_ACTION)] * self.count
        for game, action in enumerate(actions.tolist()):
            if action != NO_ACTION:
                seen, reward, ended, cut_off, info = self._envs[game].step(
                    action + self.first_action
                )
                if not ended:
                    self._arrive(game, seen, info, is_final=cut_off)
                results[game] = (
                    checked_real("the environment's reward", reward),
                    bool(ended),
                    bool(cut_off and not ended),
                    player_action_in(info, self.player_actions),
                )
        return Turn(*map(np.array, zip(*results, strict=True)))

    def _arrive(self, game: int, observation: Any, info: Any, is_final: bool = False) -> None:
        self.observations[game] = observation
        self.legal[game] = mask_in(info, self.legal.shape[1], is_final)
