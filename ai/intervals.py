"""95% intervals: one for a share, and one for a paired difference."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from .arrays import Floats

_Z = NormalDist().inv_cdf(0.975)


_FEWEST = 10  # Pairs. With fewer, the normal approximation is too rough to name a leader.


def wilson(rate: float, count: float, z: float = _Z) -> tuple[float, float]:
    """Wilson's interval for a share of so many independent trials, at `z` standard errors."""
    spread = z * math.sqrt(rate * (1 - rate) / count + z**2 / (4 * count**2))
    centre, scale = rate + z**2 / (2 * count), 1 + z**2 / count
    low, high = (centre - spread) / scale, (centre + spread) / scale
    # Rounding must not put a bound outside [0, 1], or on the wrong side of the rate.
    return max(0.0, min(rate, low)), min(1.0, max(rate, high))


@dataclass(frozen=True)
class Difference:
    """The mean of paired differences, with half the width of its interval."""

    mean: float
    half_width: float
    pairs: int

    @classmethod
    def of(cls, differences: Floats, scale: float | None = None) -> Self:
        """From each pair's difference. `scale` is the size of a large one; by default, the largest.

        As in Agresti and Min's interval, half a pair is added each way, so that a few pairs which
        happen to agree do not pass for certainty.
        """
        mean, scale = float(differences.mean()), scale or float(abs(differences).max())
        squares = float(np.sum((differences - mean) ** 2)) + scale**2
        return cls(mean, _Z * math.sqrt(squares) / (len(differences) + 1), len(differences))

    @property
    def is_clear(self) -> bool:
        """Whether it is more than chance would make."""
        return self.pairs >= _FEWEST and abs(self.mean) > self.half_width

    @property
    def higher(self) -> int | None:
        """Of differences B − A: 0 if A is clearly higher, 1 if B is, and None if neither."""
        return int(self.mean > 0) if self.is_clear else None

    def text(self, decimals: int = 1) -> str:
        return f"{self.mean:+.{decimals}f} ± {self.half_width:.{decimals}f}"
