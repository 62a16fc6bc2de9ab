"""How an easier rival can be baited: it goes on expecting a habit after the player has dropped it.

A habit is one class of action, used twice running. The rival takes each break for a slip, until its
patience runs out. A break that its forecast saw coming does not fool it, so a loop gains nothing.
"""

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.opponent.forecaster import normalised
from game.core.rules.engine import NONE
from game.duel.scenario import DuelScenario

_FORESEEN = 0.3  # A break is foreseen if the forecast gives the habit less than this.
_SURE = 0.9  # The chance that it gives to a habit that it holds on to.


class Overtrust:
    """For a batch of duels."""

    def __init__(self, scenario: DuelScenario, count: int, patience: int) -> None:
        """It gives a habit up after `patience` breaks in a row. At 0 it never expects one."""
        self._classes, self._patience = np.array(scenario.action_styles), patience
        self._habits, self._last = np.full((2, count), NONE)
        self._breaks = np.zeros(count, dtype=np.int64)

    def begin(self, duels: Ints) -> None:
        self._habits[duels], self._last[duels], self._breaks[duels] = NONE, NONE, 0

    def bend(self, duels: Ints, forecasts: Floats, is_careless: Flags) -> tuple[Floats, Flags]:
        """The forecasts that it acts on, and the duels in which it has bent them to a habit."""
        habitual = forecasts * (self._classes == self._habits[duels, None])
        chances = habitual.sum(axis=1)
        holds = is_careless & (chances > np.where(self._breaks[duels] == 0, _FORESEEN, 0))
        self._habits[duels[~holds]] = NONE
        bent = forecasts.copy()
        bent[holds] = _SURE * normalised(habitual[holds]) + (1 - _SURE) * forecasts[holds]
        return bent, holds

    def learn(self, duels: Ints, moves: Ints) -> None:
        used, habits = self._classes[moves], self._habits[duels]
        breaks = np.where(used == habits, 0, self._breaks[duels] + 1)
        is_free = (habits == NONE) | (breaks >= self._patience)
        is_habit = (used == self._last[duels]) & (self._patience > 0)
        self._habits[duels] = np.where(is_free, np.where(is_habit, used, NONE), habits)
        self._breaks[duels], self._last[duels] = np.where(is_free, 0, breaks), used
