"""Runs the rules, which exist once, either compiled or as plain Python.

Compiled, they loop over record arrays and play millions of turns a second. Interpreted, they need
no compiler, so a live fight starts at once. Both give the same fights.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel

from ai.compiling import Kernel
from ai.records import Row, Table

NONE = -1

Result = TypeVar("Result")


@dataclass(frozen=True)
class Engine:
    compiled: bool

    def hold(self, table: Table[Row]) -> Table[Row]:
        """A table in the form that this engine is quick with."""
        return table if self.compiled else _as_objects(table)

    def function(self, kernel: Kernel[..., Result]) -> Callable[..., Result]:
        return kernel if self.compiled else kernel.interpreted


COMPILED, INTERPRETED = Engine(compiled=True), Engine(compiled=False)


def _as_objects(value: Any) -> Any:
    """Python reads a field of a numpy record a hundred times slower than an attribute."""
    names = value.dtype.names
    if names is None:
        return value.copy() if value.ndim else value.item()
    if value.ndim:
        return [_as_objects(item) for item in value]
    return SimpleNamespace(**{name: _as_objects(value[name]) for name in names})


def copied(record: Row, **replaced: object) -> Row:
    """A copy of a record that either engine holds, for the interpreted rules to change."""
    if isinstance(record, np.void):
        record = _as_objects(record)
    fields = {key: _copy(value) for key, value in vars(record).items() if key not in replaced}
    copy: Any = SimpleNamespace(**fields, **replaced)
    return copy


def _copy(value: Any) -> Any:
    if isinstance(value, int | float):
        return value
    if isinstance(value, list):
        return [copied(item) for item in value]
    return copied(value) if isinstance(value, SimpleNamespace) else value.copy()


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
