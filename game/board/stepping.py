"""A hero's turns as a learner takes them: a step at a time, each with an observation and a mask.

A board has too many whole turns to number, but only a few hundred steps. The environments and
`view.by_steps` both go through this, so a policy meets the same numbers in training and in play.
"""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Flags, Floats, Ints
from game.board import kernels
from game.board.env import BoardEnv, BoardObservation
from game.board.rules.observing import groups
from game.board.rules.steps import END, followed_by
from game.board.scenario import BoardScenario
from game.core.env import Seat, Vectors
from game.core.rules.features import feature_names


def observed_names(scenario: BoardScenario) -> tuple[str, ...]:
    of_heroes = {
        "my_turn": ("",),
        "carried": list(scenario.relics),
        "tap": scenario.player_abilities,
        "belief": scenario.styles,
    }
    return feature_names({**groups(list(scenario.abilities), scenario.styles), **of_heroes})


class SteppedTurns:
    """One seat's turns, in a batch of fights. Each method's `seen` is that seat's observation."""

    def __init__(self, env: BoardEnv, seat: Seat) -> None:
        self._env, self._hero = env, int(seat)
        self._steps = np.array(list(env.steps.values()))
        self._width = len(observed_names(env.scenario))
        self._carried = np.zeros((env.count, len(env.scenario.relics)))
        self.actions = np.full(env.count, END, np.int64)  # The steps so far,
        self.is_whole = np.zeros(env.count, dtype=bool)  # and whether they make a whole turn.

    def carry(self, fight: int, relics: Sequence[str]) -> None:
        """Set the relics that the seat's observation shows it to carry."""
        counts = np.array([relics.count(name) for name in self._env.scenario.relics])
        self._carried[fight] = counts / (counts + 1)

    def restart(self, fights: Ints | Flags) -> None:
        self.actions[fights], self.is_whole[fights] = END, False

    def legal(self, seen: BoardObservation) -> Flags:
        """[fight, step]. A seat that has nothing to choose can still end its turn."""
        legal = seen.among(~self.is_whole).next_steps(self.actions)
        legal[:, self._env.columns[END]] = True
        return legal

    def take(self, seen: BoardObservation, numbers: Ints) -> None:
        """A step in each fight. An illegal one ends the turn, as does one that leaves no other."""
        env, choosing = self._env, seen.playing & ~self.is_whole
        is_legal = (numbers >= 0) & self.legal(seen)[np.arange(env.count), numbers]
        steps = np.where(is_legal, self._steps[numbers], END)
        self.actions = followed_by(self.actions, steps)
        ends = choosing & ((steps == END) | (self.legal(seen).sum(axis=1) == 1))
        given = self._hero, seen.announced, np.flatnonzero(ends), self.actions
        env.run(kernels.complete_turns, env.scratch, *given)
        self.is_whole |= ends

    def vectors(self, seen: BoardObservation, tap: Floats, belief: Floats) -> Vectors:
        """[fight, feature], with the ally's TAP of the player and its belief about their class."""
        env, rows = self._env, np.zeros((self._env.count, self._width), dtype=np.float32)
        given = self._hero, seen.announced, self.actions, len(env.scenario.styles)
        env.run(kernels.observations, env.scratch, *given, rows)
        is_choosing = seen.playing & ~self.is_whole
        of_heroes = np.concatenate([is_choosing[:, None], self._carried, tap, belief], axis=1)
        rows[:, -of_heroes.shape[1] :] = of_heroes
        return rows
