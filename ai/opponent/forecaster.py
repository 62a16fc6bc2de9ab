"""Forecasts an opponent's exact move, by mixing experts according to their recent likelihood.

Each context, at each rate of forgetting, is an expert. With counts n over the possible moves, it
gives move m the chance (n[m] + s × prior[m]) / (Σn + s), for a smoothing s. The caller may add
experts of its own. An expert's score is a fading sum of the log of the chances that it gave to the
moves that came, and its weight in the mixture is proportional to exp(sharpness × score).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .counts import ContextCounts

_LEAST_CHANCE = 0.01  # Added before the log, so that one surprise does not bury an expert.


@dataclass(frozen=True)
class ForecastSettings:
    decays: tuple[float, ...]  # Of the counts, per visit. There is a table for each.
    smoothing: float  # The prior's weight, counted in visits.
    score_decays: tuple[float, ...]  # Of an expert's score, per turn, for each mixture.
    sharpness: float
    most_contexts: int


class Forecaster:
    """For a batch of opponents. Call `predict` and then `learn`, for any of them at a time."""

    def __init__(
        self, opponents: int, moves: int, contexts: int, settings: ForecastSettings, others: int = 0
    ) -> None:
        """`contexts` and `others` are the numbers of contexts and of the caller's experts."""
        self.settings = settings
        self.counts = ContextCounts(opponents, moves, settings.decays, settings.most_contexts)
        experts = contexts * len(settings.decays) + others  # Each context at each rate comes first.
        self.scores = np.zeros((opponents, len(settings.score_decays), experts))
        self.experts = np.zeros((opponents, experts, moves))  # Their latest forecasts.
        self._score_decays = np.array(settings.score_decays)[:, None]
        self._contexts: list[Sequence[str]] = [()] * opponents
        self._origins = np.zeros((opponents, contexts), dtype=np.int64)

    def predict(
        self,
        opponents: Ints,
        contexts: Sequence[Sequence[str]],
        prior: Floats,
        others: Floats | None = None,
        origins: Ints | None = None,
    ) -> Floats:
        """The chances [opponent, mixture, move]. A move whose `prior` is 0 is impossible.

        `others` are the caller's forecasts [opponent, expert, move]. With `origins[opponent,
        context]`, a context counts steps from that move, round the list, and not moves themselves.
        """
        counts, moves = self.counts.look_up(opponents, contexts), prior.shape[1]
        if origins is not None:
            steps = (np.arange(moves) - origins[:, :, None, None]) % moves
            counts = np.take_along_axis(counts, steps, axis=3)
        counts = counts.reshape(len(opponents), -1, moves) * (prior > 0)[:, None]
        experts = normalised(counts + self.settings.smoothing * prior[:, None])
        if others is not None:
            experts = np.concatenate([experts, others], axis=1)
        self.experts[opponents] = experts
        self._origins[opponents] = 0 if origins is None else origins
        for opponent, own in zip(opponents.tolist(), contexts, strict=True):
            self._contexts[opponent] = own
        weights = softmax(self.settings.sharpness * self.scores[opponents])
        return (weights[..., None] * experts[:, None]).sum(axis=2)

    def learn(self, opponents: Ints, moves: Ints) -> None:
        """Score the experts on the moves that followed the latest `predict`, and count those."""
        fits = np.log(self.experts[opponents, :, moves] + _LEAST_CHANCE)
        self.scores[opponents] = self._score_decays * self.scores[opponents] + fits[:, None]
        steps = (moves[:, None] - self._origins[opponents]) % self.experts.shape[2]
        self.counts.add(opponents, [self._contexts[each] for each in opponents.tolist()], steps)


def normalised(weights: Floats) -> Floats:
    """The weights, scaled to sum to 1 along the last axis."""
    return weights / weights.sum(axis=-1, keepdims=True)


def softmax(logits: Floats) -> Floats:
    return normalised(np.exp(logits - logits.max(axis=-1, keepdims=True)))
