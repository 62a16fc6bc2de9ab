"""One or two conditions over the same seeds, with figures that fill in as the fights are played."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from multiprocessing.pool import AsyncResult

import numpy as np

from ai.arrays import Floats
from game.core.intervals import paired_half_width
from game.workshop.condition import Condition
from game.workshop.measures import Measure
from game.workshop.worker import Worker

_BATCH_TIME = 0.3  # Seconds. A batch doubles while it is quicker than this.
_FEWEST = 10  # Fights. With fewer, the normal approximation is too rough to name a leader.


@dataclass(frozen=True)
class Difference:
    """B's mean less A's, with half the width of its 95% interval."""

    mean: float
    half_width: float
    fights: int

    @classmethod
    def of(cls, a: Floats, b: Floats, scale: float) -> "Difference":
        return cls(float((b - a).mean()), paired_half_width(b - a, scale), len(a))

    @property
    def higher(self) -> int | None:
        """0 for A and 1 for B. None if luck alone could have made the difference."""
        is_clear = self.fights >= _FEWEST and abs(self.mean) > self.half_width
        return int(self.mean > 0) if is_clear else None


class Tally:
    """The number of fights is fixed beforehand: stopping at a good moment would favour luck."""

    def __init__(
        self, conditions: Sequence[Condition], measures: Sequence[Measure], fights: int
    ) -> None:
        self.conditions, self.measures, self.fights = conditions, measures, fights
        self.results: Floats = np.zeros((len(conditions), len(measures), 0))
        self._pending: AsyncResult[Floats] | None = None
        self._batch, self._asked_at = 1, 0.0

    @property
    def played(self) -> int:
        return self.results.shape[-1]

    @property
    def is_done(self) -> bool:
        return self.played == self.fights

    def advance(self, worker: Worker, share: float = 1) -> None:
        """Take in what has been played, and ask for more, up to this share of the fights.

        It never waits.
        """
        if self._pending and self._pending.ready():
            batch, seconds = self._pending.get(), time.monotonic() - self._asked_at
            self.results, self._pending = np.concatenate([self.results, batch], axis=-1), None
            if seconds < _BATCH_TIME:
                self._batch = 2 * batch.shape[-1]
            elif seconds > 3 * _BATCH_TIME:
                self._batch = max(1, self._batch // 2)
        first, due = self.conditions[0].setup.seed, ceil(self.fights * min(share, 1))
        seeds = range(first + self.played, first + due)[: self._batch]
        if seeds and not self._pending and worker.is_free:
            self._pending = worker.play(self.conditions, seeds, self.measures)
            self._asked_at = time.monotonic()

    def means(self, measure: Measure) -> list[float]:
        """For each condition."""
        means: list[float] = self._of(measure).mean(axis=-1).tolist()
        return means

    def difference(self, measure: Measure) -> Difference:
        a, b = self._of(measure)
        return Difference.of(a, b, measure.kind.scale)

    def difference_text(self, measure: Measure) -> str:
        difference, unit = self.difference(measure), measure.kind.unit
        return f"{difference.mean:+.1f} ± {difference.half_width:.1f}{unit and ' points'}"

    def _of(self, measure: Measure) -> Floats:
        return self.results[:, self.measures.index(measure)]
