"""95% intervals that need no SciPy."""

import math
from statistics import NormalDist

import numpy as np

from ai.arrays import Floats

_Z = NormalDist().inv_cdf(0.975)


def wilson(rate: float, count: float, z: float = _Z) -> tuple[float, float]:
    """Wilson's interval for a share of so many independent trials, at `z` standard errors."""
    spread = z * math.sqrt(rate * (1 - rate) / count + z**2 / (4 * count**2))
    centre, scale = rate + z**2 / (2 * count), 1 + z**2 / count
    return max(0.0, min(rate, (centre - spread) / scale)), min(
        1.0, max(rate, (centre + spread) / scale)
    )


def paired_half_width(differences: Floats, scale: float) -> float:
    """For the mean of paired differences, of which a large one is about `scale`.

    As in Agresti and Min's interval, half a pair is added each way, so that a few pairs which
    happen to agree do not pass for certainty.
    """
    count = len(differences) + 1
    squares = float(np.sum((differences - differences.mean()) ** 2)) + scale**2
    return _Z * math.sqrt(squares) / count
