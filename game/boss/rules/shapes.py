"""The shapes of the boss's big attacks. A new shape is one entry here."""

from collections.abc import Callable

import numpy as np

from ai.arrays import Flags, Ints
from game.boss.rules.arena import TALLEST, WIDEST

MASK_SIZE = (2 * TALLEST + 1, 2 * WIDEST + 1)

# Whether each covers a tile that lies so far down and across from the attack's centre.
SHAPES: dict[str, Callable[[Ints, Ints], Flags]] = {
    "square": lambda down, across: np.ones(down.shape, dtype=bool),
    "cross": lambda down, across: (down == 0) | (across == 0),
}


def mask(shape: str, radius: int, safe_within: int) -> Flags:
    """The tiles that an attack covers, with its centre at [TALLEST, WIDEST]."""
    rows, columns = np.indices(MASK_SIZE)
    down, across = rows - TALLEST, columns - WIDEST
    distance = np.maximum(abs(down), abs(across))
    is_safe = (distance <= safe_within) & (safe_within > 0)
    return SHAPES[shape](down, across) & (distance <= radius) & ~is_safe
