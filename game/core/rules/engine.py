"""Runs the rules, which exist once, either compiled or as plain Python.

Compiled, they loop over record arrays and play millions of turns a second. Interpreted, they need
no compiler, so a live fight starts at once. Both give the same fights.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel

from ai.compiling import Kernel, can_compile
from ai.records import Row, Table

NONE = -1

Result = TypeVar("Result")


@dataclass(frozen=True)
class Engine:
    compiled: bool

    def hold(self, table: Table[Row], as_lists: bool = False) -> Table[Row]:
        """A table in the form that this engine is quick with.

        Python is quicker still with its arrays `as_lists`, which are indexed as `[row][column]`.
        """
        return table if self.compiled else _as_objects(table, as_lists)

    def function(self, kernel: Kernel[..., Result]) -> Callable[..., Result]:
        return kernel if self.compiled else kernel.interpreted


COMPILED, INTERPRETED = Engine(compiled=True), Engine(compiled=False)


def engine_for(count: int, worth_compiling: int) -> Engine:
    """The engine for so many fights. A few are over before compiling would be."""
    return Engine(compiled=count >= worth_compiling and can_compile())


class _Record:
    """Python reads a field of a numpy record a hundred times slower than a slot."""

    __slots__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return _record, (self.__slots__, [getattr(self, name) for name in self.__slots__])

    def __repr__(self) -> str:
        return repr({name: getattr(self, name) for name in self.__slots__})


@cache
def _record_class(names: tuple[str, ...]) -> type[_Record]:
    return type("Record", (_Record,), {"__slots__": names})


def _record(names: tuple[str, ...], values: Iterable[object]) -> Any:
    record = _record_class(names)()
    for name, value in zip(names, values, strict=True):
        setattr(record, name, value)
    return record


def _as_objects(array: Any, as_lists: bool = False) -> Any:
    """A list along its first axis. Fields are read a column at a time, which is far quicker."""
    if (names := array.dtype.names) is None:
        return array.tolist() if as_lists or array.ndim == 1 else [row.copy() for row in array]
    count, *inner = array.shape
    if inner:
        flat, size = _as_objects(array.reshape(count * inner[0], *inner[1:]), as_lists), inner[0]
        return [flat[row * size : (row + 1) * size] for row in range(count)]
    columns = [_as_objects(array[name], as_lists) for name in names]
    return [_record(names, values) for values in zip(*columns, strict=True)]


def copied(record: Row, **replaced: object) -> Row:
    """A copy of a record that either engine holds, for the interpreted rules to change."""
    held: Any = _as_objects(np.array([record]))[0] if isinstance(record, np.void) else record
    names = held.__slots__
    return _record(
        names, [replaced[n] if n in replaced else _copy(getattr(held, n)) for n in names]
    )


def _copy(value: Any) -> Any:
    if isinstance(value, int | float):
        return value
    if isinstance(value, list):
        return [copied(item) for item in value]
    return copied(value) if isinstance(value, _Record) else value.copy()


def record_like(section: type[BaseModel]) -> type:
    """A record type with the fields of a schema's section, which must all be numbers."""
    fields = {name: field.annotation for name, field in section.model_fields.items()}
    return type(section.__name__, (), {"__annotations__": fields})


def set_fields(record: Any, source: object) -> None:
    """Fill each field of a record from the number of the same name, where the source has one."""
    for name in record.dtype.names:
        if isinstance(value := getattr(source, name, None), int | float):
            record[name] = value


def stacked(tables: Sequence[Table[Row]]) -> Table[Row]:
    """One table from many. np.concatenate alone would change the record type, and so recompile."""
    arrays: Any = tables
    joined: Any = np.zeros(sum(map(len, arrays)), arrays[0].dtype)
    return np.concatenate(arrays, out=joined)
