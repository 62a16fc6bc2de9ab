"""Checks of a caller's input. Each raises a ValueError that names what was wrong."""

import math
import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Flags, Floats

LARGEST = 1e100  # Sums and products of numbers up to this size stay finite.

# A row of probabilities may miss 1 by this much, and by the rounding of each to six decimals.
ROW_SLACK, ENTRY_SLACK = 1e-4, 5e-7


def checked_whole(name: str, number: Any, least: int = 0, most: float = math.inf) -> int:
    try:
        if least <= (whole := operator.index(number)) <= most:
            return whole
    except TypeError:
        pass
    span = f"from {least} to {most}" if most < math.inf else f"of at least {least}"
    raise ValueError(f"{name} must be a whole number {span}, not {number!r}")


def checked_real(name: str, number: Any, least: float = -LARGEST, most: float = LARGEST) -> float:
    try:
        if math.isfinite(number) and least <= float(number) <= most:
            return float(number)
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"{name} must be a finite number from {least:g} to {most:g}, not {number!r}")


def checked_discount(discount: Any) -> float:
    if checked_real("discount", discount, 0, 1) == 1:
        raise ValueError("discount must be below 1")
    return float(discount)


def checked_floats(name: str, numbers: Any) -> Floats:
    try:
        return np.asarray(numbers, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be an array of numbers") from None


def checked_rewards(rewards: ArrayLike) -> Floats:
    """A table by [state, action]. Only each state's best reward need be within ±LARGEST."""
    table = checked_floats("rewards", rewards)
    if table.ndim != 2 or table.size == 0:
        raise ValueError(f"rewards must have the shape (states, actions), not {table.shape}")
    if not max(table.max(), -table.min()) <= LARGEST:
        best = table.max(axis=1)
        for state in np.flatnonzero(~(abs(best) <= LARGEST))[:1]:
            raise ValueError(
                f"rewards must give each state a best reward within ±{LARGEST:g}, but that of "
                f"state {state} is {best[state]}"
            )
    return np.ascontiguousarray(table)


def checked_mask(name: str, mask: Any, actions: int) -> Flags:
    """The flags of the legal actions. None allows them all."""
    if mask is None:
        return np.ones(actions, dtype=bool)
    flags = np.array(mask, dtype=bool)
    if flags.shape != (actions,) or not flags.any():
        raise ValueError(f"{name} must hold {actions} flags, at least one of them true")
    # [0, 1, 2] is surely a list of actions, and would pass for flags. [0, 1] may be either.
    if isinstance(mask, list | range) and list(mask) == list(range(max(3, actions))):
        raise ValueError(f"{name} must hold a flag for each action, and not their numbers")
    return flags


def mask_in(info: Any, actions: int, is_final: bool = False) -> Flags:
    """The legal actions in a Gymnasium `info`. If a final step flags none, all are allowed."""
    mask = (info or {}).get("action_mask")
    if is_final and not np.any(mask):
        mask = None
    return checked_mask('info["action_mask"]', mask, actions)
