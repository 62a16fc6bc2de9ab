"""The reward that the value network is learned for: the change in a potential.

It is in shares of each unit's health, so that one recipe serves every scenario.
"""

import numpy as np

from ai.arrays import Floats, Ints
from game.boss.rules.structs import ALLY, BOSS, PLAYER
from game.boss.scenario import BossScenario
from game.core.env import Seat, Step

BOSS_WORTH = 26.0  # The worth of the boss's whole health.
_HELPER_WORTH = 2.0  # A point of a helper's health, in points of the boss's.
_HERO_WORTH = 3.0  # Each hero's whole health. The last point counts three times the first.
TURN_COST = 0.2
_OUTCOME = 3.0  # Gained by a win, and lost by a defeat.


class Potential:
    def __init__(self, scenario: BossScenario) -> None:
        self._full = np.array([unit.health for unit in scenario.units])

    def of(self, healths: Ints) -> Floats:
        """From `healths[fight, unit]`. Helpers vanish with their master."""
        boss, helpers = healths[:, BOSS], healths[:, BOSS + 1 :].sum(axis=1)
        foes = np.where(boss > 0, boss + _HELPER_WORTH * helpers, 0) / self._full[BOSS]
        lost = 1 - healths[:, :BOSS] / self._full[:BOSS]
        wounds = lost * (1 + lost) / 2
        return -BOSS_WORTH * foes - _HERO_WORTH * (wounds[:, PLAYER] + wounds[:, ALLY])

    def rewards(self, before: Ints, after: Ints, step: Step) -> Floats:
        """From the healths on both sides of a step. A fight that was already over earns 0."""
        outcome = np.where(step.won[Seat.AGENT], _OUTCOME, -_OUTCOME) * step.ended
        return (self.of(after) - self.of(before) - TURN_COST + outcome) * step.played
