"""A profile (Figure 2): the features of one style of play, and a weight for each system."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats


@dataclass(eq=False)
class Profile:
    name: str
    features: Floats
    weights: dict[str, float]


def best_system(weights: Mapping[str, float]) -> str:
    """The decision system with the highest weight. Ties go to the first."""
    return max(weights, key=weights.__getitem__)


def cosine(first: Floats, second: Floats) -> float:
    """A·B / (|A| |B|), and 0 where either has no features."""
    lengths = np.sqrt((first @ first) * (second @ second))
    return float(first @ second / lengths) if lengths else 0.0


def calibrate_threshold(windows: Floats, styles: Floats) -> float:
    """The similarity that best tells a style's own play from that of the others.

    `windows[style, sample, feature]` are short stretches of play, and `styles[style, feature]`
    the profiles that they should match. Misses and false matches count equally.
    """
    windows = windows / np.linalg.norm(windows, axis=2, keepdims=True)
    styles = styles / np.linalg.norm(styles, axis=1, keepdims=True)
    similarity = np.einsum("anf,bf->abn", windows, styles)
    own = np.eye(len(styles), dtype=bool)
    thresholds = np.arange(0.3, 1.0, 0.01)
    errors = [(similarity[own] < t).mean() + (similarity[~own] >= t).mean() for t in thresholds]
    return round(float(thresholds[np.argmin(errors)]), 2)
