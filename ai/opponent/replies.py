"""Replies to forecasts, and how far to trust them.

Once the opponent's move is known, so is what every strategy would have earned against it, played
or not. A reply's record is a fading sum of what it would have earned beyond the safe strategy. It
is played with a chance that is a logistic function of that record, and otherwise the safe one is.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .forecaster import softmax


def move_values(payoffs: Floats, forecasts: Floats) -> Floats:
    """[..., own move]: expected payoffs, from payoffs [..., own, theirs].

    It avoids a matrix product, whose last bits would depend on the size of the batch.
    """
    return (payoffs * forecasts[..., None, :]).sum(axis=-1)


def soft_reply(values: Floats, temperature: float) -> Floats:
    """A mixed strategy that favours the best moves. One worth −inf is never made."""
    return softmax(values / temperature)


@dataclass(frozen=True)
class TrustSettings:
    """One entry for each time scale. Records are in the units of the payoffs."""

    decays: Sequence[float]  # Of a record, per turn.
    midpoints: Sequence[float]  # The record at which a reply is played half the time.
    scales: Sequence[float]  # The logistic function's scale.


class TrackRecord:
    """For a batch of opponents: what each of several replies would lately have earned."""

    def __init__(self, opponents: int, penalties: Floats, settings: TrustSettings) -> None:
        """`penalties[reply]` are taken off the log odds of playing each."""
        self._penalties, replies = penalties, len(penalties)
        self._decays, self._midpoints, self._scales = (
            np.array(each)[:, None]
            for each in (settings.decays, settings.midpoints, settings.scales)
        )
        self.earned = np.zeros((opponents, len(settings.decays), replies))

    def shares(self, opponents: Ints) -> Floats:
        """[opponent, reply]: the chance of playing each. What is left is the safe strategy's."""
        odds = (self.earned[opponents] - self._midpoints) / self._scales - self._penalties
        logits = np.zeros((len(opponents), 1 + odds[0].size))
        logits[:, 1:] = odds.reshape(len(opponents), -1)
        return softmax(logits)[:, 1:].reshape(odds.shape).sum(axis=1)

    def learn(self, opponents: Ints, replies: Floats, safe: Floats, payoffs: Floats) -> None:
        """`payoffs[opponent, own move]` are against the move that came."""
        gains = ((replies - safe[:, None]) * payoffs[:, None]).sum(axis=2)
        self.earned[opponents] = self._decays * self.earned[opponents] + gains[:, None]
