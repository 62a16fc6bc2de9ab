"""Runs the rules, which exist once, either compiled or as plain Python.

Compiled, they loop over record arrays and play millions of turns a second. Interpreted, they need
no compiling, so a live fight starts at once. Both give the same fights.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np

from ai.arrays import Floats, Ints, Record, Records, struct
from ai.chance import uniform
from ai.compiling import Kernel, jitable

NONE = -1
BOT_DECIDES = NONE  # In place of a person's action.
DICE = struct(seed=int, draws=int)

Result = TypeVar("Result")


@dataclass(frozen=True)
class Engine:
    compiled: bool

    def hold(self, records: Records) -> Records:
        """A record array in the form that this engine is quick with."""
        return records if self.compiled else _plain(records)

    def function(self, kernel: Kernel[..., Result]) -> Callable[..., Result]:
        return kernel if self.compiled else kernel.interpreted


def _plain(value: Any) -> Any:
    """Python reads a field of a numpy record a hundred times slower than an attribute."""
    names = value.dtype.names
    if names is None:
        return value.copy() if value.ndim else value.item()
    if value.ndim:
        return [_plain(item) for item in value]
    return SimpleNamespace(**{name: _plain(value[name]) for name in names})


class SeedSupply:
    """Seeds for endless fights, drawn ahead so that a kernel can take as many as it needs."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._ready = np.zeros(0, dtype=np.int64)

    def at_least(self, count: int) -> Ints:
        if len(self._ready) < count:
            self._ready = np.append(self._ready, self._random.integers(1 << 62, size=10 * count))
        return self._ready

    def take(self, count: int) -> Ints:
        taken, self._ready = self.at_least(count)[:count], self.at_least(count)[count:]
        return taken


def copy_numbers(section: object, record: Record) -> None:
    """Fill each field of a record from the number of the same name, where a section has one."""
    for name in record.dtype.names:
        if isinstance(value := getattr(section, name, None), int | float):
            record[name] = value


def stacked(records: Sequence[Records]) -> Records:
    """One array from many. np.concatenate would change the record type, and so recompile."""
    joined = np.zeros(sum(map(len, records)), records[0].dtype)
    return np.concatenate(records, out=joined)


@jitable
def roll(dice: Record) -> float:
    dice.draws += 1
    return uniform(dice.seed, dice.draws)


@jitable
def reseed(dice: Record, seed: int) -> None:
    dice.seed, dice.draws = seed, 0


@jitable
def draw(dice: Record, weights: Floats, allowed: int) -> int:
    """An index by weight among those whose bit is set in `allowed`; NONE if none has weight."""
    # Arithmetic stands in for branches, which a processor cannot predict here.
    total, last, index = 0.0, NONE, 0
    while allowed >> index:
        weight = weights[index] * (allowed >> index & 1)
        total, last, index = total + weight, index if weight > 0 else last, index + 1
    if last == NONE:
        return NONE
    remaining, passed = roll(dice) * total, 0
    for index in range(last):
        remaining -= weights[index] * (allowed >> index & 1)
        passed += int(remaining >= 0)
    return passed
