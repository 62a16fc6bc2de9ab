"""Brings a game's numbers, in whatever units, to the size that a network learns best from."""

from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats

_FARTHEST = 10.0  # Standard deviations. A wilder input counts as this.
_PRECISION = 1e-12  # A spread below this share of the mean is only rounding.


class Scaling(NamedTuple):
    means: Floats
    factors: Floats  # 1 over the standard deviation, or 0 for a number that has never varied.

    def __call__(self, rows: Floats) -> Floats:
        return ((rows - self.means) * self.factors).clip(-_FARTHEST, _FARTHEST)


class Moments:
    """The running mean and variance of each column, by Chan's pairwise update."""

    def __init__(self, columns: int) -> None:
        self._count, self._means, self._squares = 0, np.zeros(columns), np.zeros(columns)

    def add(self, rows: Floats) -> None:
        means, share = rows.mean(axis=0), len(rows) / (self._count + len(rows))
        gaps = means - self._means
        self._squares += ((rows - means) ** 2).sum(axis=0) + gaps**2 * self._count * share
        self._means, self._count = self._means + share * gaps, self._count + len(rows)

    def scaling(self) -> Scaling:
        spreads = np.sqrt(self._squares / max(1, self._count))
        varies = spreads > _PRECISION * abs(self._means)
        return Scaling(self._means, np.divide(1, spreads, np.zeros_like(spreads), where=varies))


class RewardScaling:
    """Gives rewards a mean of 0 and a spread of 1, without changing which policy is best.

    Taking a constant from every reward would change what ending a game is worth. So the constant c
    is taken from every value: r becomes r − c + γc, or r − c where the game ends.
    """

    def __init__(self, discount: float) -> None:
        self._discount, self.unit, self._offset = discount, 1.0, 0.0
        self._rewards: list[Floats] = []
        self._spans: list[Floats] = []

    def add(self, rewards: Floats, ended: Flags) -> None:
        self._rewards.append(rewards)
        self._spans.append(self._span(ended))

    def refit(self) -> None:
        rewards, spans = np.concatenate(self._rewards), np.concatenate(self._spans)
        self._offset = float(rewards.mean() / spans.mean())
        spread = float((rewards - self._offset * spans).std())
        size = abs(rewards.mean())
        # If the rewards never vary, their size serves as the unit.
        self.unit = spread if spread > _PRECISION * size else size or 1

    def __call__(self, rewards: Floats, ended: Flags) -> Floats:
        return (rewards - self._offset * self._span(ended)) / self.unit

    def _span(self, ended: Flags) -> Floats:
        """The share of the constant that comes off each reward."""
        return np.where(ended, 1.0, 1 - self._discount)
