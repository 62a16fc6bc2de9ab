"""A learned policy: what each action is worth in each state, with a fallback for rare states.

Values are advantages: an action's value less a baseline for its state, in units of reward.

If a state's key is a number whose trailing digits are its least important features, then
`key // grain` is a coarser state. Each level's estimate is drawn toward that of the next coarser
level, the more so the fewer its tries, and a state never seen takes the finest level that was.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..checks import LARGEST, checked_real
from .experience import Experience

# Estimates are rounded for storage, so that they compress well: to a power of two no coarser than
# this, nor than this share of a typical value.
_USUAL_STEP, _COARSEST_SHARE = 0.125, 1 / 32


@dataclass(frozen=True)
class Smoothing:
    grains: Sequence[int] = ()  # From coarse to fine; the full state comes after them.
    borrowed_tries: float = 0.0  # The weight of the coarser estimate, counted in tries.
    fewest_visits: float = 0.0  # States visited no more than this are left to the coarser level.


@dataclass(frozen=True)
class Level:
    grain: int
    keys: Ints  # Sorted.
    values: Floats  # [key, action]


@dataclass(frozen=True)
class ActionValues:
    overall: Floats  # Each action's average over all states: the last resort.
    levels: tuple[Level, ...]  # From coarse to fine.
    step: float = 0.0  # What `to_arrays` rounds to. At 0 it stores the values exactly.

    @classmethod
    def estimate(
        cls, experience: Experience, discount: float, smoothing: Smoothing
    ) -> "ActionValues":
        keys, tries, returns = experience.totals_by_key(discount)
        average = _ratio(returns.sum(axis=1), tries.sum(axis=1))
        gains = returns - tries * average[:, None]

        table = cls(_ratio(gains.sum(axis=0), tries.sum(axis=0)), ())
        for grain in (*smoothing.grains, 1):
            firsts = np.flatnonzero(np.diff(keys // grain, prepend=keys[:1] // grain - 1))
            level_tries, total = _sums(tries, firsts), _sums(gains, firsts)
            kept = level_tries.sum(axis=1) > smoothing.fewest_visits
            if kept.any():
                members, weight = keys[firsts[kept]], level_tries[kept] + smoothing.borrowed_tries
                total = total[kept] + smoothing.borrowed_tries * table.look_up(members)
                values = np.divide(
                    total, weight, out=np.full(total.shape, -np.inf), where=weight > 0
                )
                table = cls(table.overall, (*table.levels, Level(grain, members // grain, values)))
        return cls(table.overall, table.levels, _step_for(table._all_values()))

    def look_up(self, states: Ints) -> Floats:
        """The values [state, action] of a batch of states."""
        if len(states) == 1:  # A live game. The batch's numpy calls would slow a turn by a fifth.
            return self._row(int(states[0]))[None].copy()
        values = np.empty((len(states), len(self.overall)))
        missing = np.arange(len(states))
        for level in reversed(self.levels):
            wanted = states[missing] // level.grain
            places = np.minimum(level.keys.searchsorted(wanted), len(level.keys) - 1)
            values[missing] = level.values[places]
            missing = missing[level.keys[places] != wanted]
            if not len(missing):
                return values
        values[missing] = self.overall
        return values

    def _row(self, state: int) -> Floats:
        for level in reversed(self.levels):
            place = level.keys.searchsorted(state // level.grain)
            if place < len(level.keys) and level.keys[place] == state // level.grain:
                return level.values[place]
        return self.overall

    def best(self, states: Ints, legal: Flags) -> Ints:
        """Each state's best legal action; or, if none has been tried there, the best overall."""
        values = np.where(legal, self.look_up(states), -np.inf)
        chosen = values.argmax(axis=1)
        if (unknown := values[np.arange(len(chosen)), chosen] == -np.inf).any():
            usual = np.where(legal, np.maximum(self.overall, -np.finfo(float).max), -np.inf)
            return np.where(unknown, usual.argmax(axis=1), chosen)
        return chosen

    def action(self, state: int) -> int:
        """The best action in one state."""
        return int(self._row(state).argmax())

    def to_arrays(self, prefix: str) -> dict[str, Any]:
        """A compact form for storage, with the values rounded to `step`."""
        values = _in_steps(self._all_values(), self.step) if self.step else self._all_values()
        gaps = [np.diff(level.keys, prepend=0) for level in self.levels]
        shapes = [(level.grain, len(level.keys)) for level in self.levels]
        arrays = {
            f"{prefix}.levels": np.array(shapes, dtype=np.int64).reshape(-1, 2),
            f"{prefix}.key_gaps": np.concatenate([np.zeros(0, dtype=np.int64), *gaps]),
            f"{prefix}.values": np.ascontiguousarray(values.T),
        }
        if self.step not in (0, _USUAL_STEP):
            arrays[f"{prefix}.step"] = np.array(self.step)
        return arrays

    def _all_values(self) -> Floats:
        return np.concatenate([self.overall[None], *(level.values for level in self.levels)])

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any], prefix: str, actions: int) -> "ActionValues":
        """The inverse of `to_arrays`. Raises ValueError if the arrays do not fit together."""
        shapes, gaps, stored = (arrays[f"{prefix}.{n}"] for n in ("levels", "key_gaps", "values"))
        if not (
            all(array.dtype.kind == "i" for array in (shapes, gaps))
            and stored.dtype.kind in "if"
            and (stored < np.inf).all()
            and shapes.shape[1:] == (2,)
            and (shapes > 0).all()
            and gaps.shape == (shapes[:, 1].sum(),)
            and (gaps >= 0).all()
            and stored.shape == (actions, 1 + len(gaps))
        ):
            raise ValueError(f"the arrays of {prefix!r} do not fit together")
        values, step = np.ascontiguousarray(stored.T, dtype=np.float64), 0.0
        if stored.dtype.kind == "i":
            step = checked_real("step", arrays.get(f"{prefix}.step", _USUAL_STEP), 1 / LARGEST, 1)
            values = values * step
        levels, start = [], 0
        for grain, count in shapes.tolist():
            keys = gaps[start : start + count].cumsum()
            levels.append(Level(grain, keys, values[1 + start : 1 + start + count]))
            start += count
        return cls(values[0], tuple(levels), step)


def _step_for(values: Floats) -> float:
    """The step to which these values can be rounded for storage."""
    sizes = abs(values[np.isfinite(values) & (values != 0)])
    if not len(sizes):
        return _USUAL_STEP
    # The bound keeps the largest value within an int64, where most are only rounding error.
    coarsest = max(_COARSEST_SHARE * float(np.median(sizes)), 1e-12 * sizes.max(), 2 / LARGEST)
    return min(_USUAL_STEP, 2.0 ** math.floor(math.log2(coarsest)))


def _in_steps(values: Floats, step: float) -> Any:
    steps = np.round(values / step)
    kind = np.int16 if np.abs(steps[np.isfinite(steps)]).max(initial=0) < 2**15 - 1 else np.int64
    # An action never tried is worth −inf, which becomes the least value that the type holds.
    return np.maximum(steps, -np.iinfo(kind).max).astype(kind)


def _sums(rows: Floats, firsts: Ints) -> Floats:
    """The sum of each run of rows that starts at one of `firsts`."""
    return rows if len(firsts) == len(rows) else np.add.reduceat(rows, firsts)


def _ratio(totals: Floats, counts: Floats) -> Floats:
    return np.divide(totals, counts, out=np.zeros(totals.shape), where=counts > 0)
