"""Numbers the elements of Gymnasium's discrete spaces."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Numbering:
    """An element is a row of digits, the first the most significant."""

    sizes: tuple[int, ...]
    starts: tuple[int, ...]  # The least value of each digit.

    @classmethod
    def of_states(cls, space: Any) -> "Numbering":
        """For a Discrete or MultiDiscrete space, or a Tuple of Discrete."""
        parts = getattr(space, "spaces", [space])
        if hasattr(space, "nvec"):
            sizes = np.ravel(space.nvec).tolist()
            starts = np.ravel(getattr(space, "start", [0] * len(sizes))).tolist()
        elif all(map(_is_discrete, parts)):
            sizes = [int(part.n) for part in parts]
            starts = [int(getattr(part, "start", 0)) for part in parts]
        else:
            raise ValueError(
                f"the observation space must be discrete (or a Box, for learn_implant), not {space}"
            )
        if not 0 < math.prod(sizes) < 2**63:
            raise ValueError(f"a space must have between 1 and 2**63 elements, unlike {space}")
        return cls(tuple(sizes), tuple(starts))

    @classmethod
    def of_actions(cls, space: Any) -> "Numbering":
        if not _is_discrete(space):
            raise ValueError(f"the action space must be Discrete, not {space}")
        return cls.of_states(space)

    @property
    def count(self) -> int:
        return math.prod(self.sizes)

    def number(self, state: Any) -> int:
        digits = [state] if isinstance(state, int) else np.ravel(state).tolist()
        if len(digits) != len(self.sizes):
            raise self._outside(state)
        number = 0
        for digit, start, size in zip(digits, self.starts, self.sizes, strict=True):
            if not isinstance(digit, int | float) or digit % 1 or not 0 <= digit - start < size:
                raise self._outside(state)
            number = number * size + int(digit) - start
        return number

    def _outside(self, state: Any) -> ValueError:
        spans = zip(self.starts, self.sizes, strict=True)
        wanted = ", ".join(f"{start} to {start + size - 1}" for start, size in spans)
        return ValueError(f"state must be in the environment's space ({wanted}), not {state!r}")


def box_size(space: Any) -> int:
    """How many numbers an element of a Box holds, or 0 for any other space."""
    return math.prod(space.shape) if hasattr(space, "low") else 0


def _is_discrete(space: Any) -> bool:
    return hasattr(space, "n") and not getattr(space, "shape", ())
