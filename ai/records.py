"""Typed records for kernels.

A record type is written once, as a class of annotated fields. mypy checks the code that uses it,
and `layout` turns it into the numpy type that numba compiles for:

    class Unit:
        health: int
        ready_on: Annotated[Ints, 16]  # An array, with its shape.

    units = new_table(Unit, 100)
    units[0].health = 5
"""

import inspect
from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, overload

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Floats, Ints

Row = TypeVar("Row")
Row_co = TypeVar("Row_co", covariant=True)

# Python computes in 64 bits, so records do too, and compiled code gives the same results.
_NUMBERS: dict[Any, Any] = {int: np.int64, bool: np.int64, float: np.float64}
# numba cannot hold an array of bools in a record.
_ELEMENTS: dict[Any, Any] = {Ints: np.int64, Floats: np.float64, Flags: np.uint8}


class Table(Protocol[Row_co]):
    """An array of records."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Row_co]: ...

    @overload
    def __getitem__(self, index: int | np.integer[Any], /) -> Row_co: ...

    @overload
    def __getitem__(self, rows: slice | Ints, /) -> "Table[Row_co]": ...

    @overload
    def __getitem__(self, field: str, /) -> NDArray[Any]: ...


def new_table(kind: Callable[..., Row], count: int) -> Table[Row]:
    """That many records, with every field 0."""
    table: Any = np.zeros(count, layout(kind))
    return table


@cache
def layout(kind: Any) -> np.dtype[Any]:
    """Fields are in the order written, after those of any base class."""
    hints = {
        name: hint
        for base in reversed(kind.__mro__)
        for name, hint in inspect.get_annotations(base).items()
    }
    fields = [(name, _field(hint)) for name, hint in hints.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def _field(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        array, *shape = get_args(hint)
        return _ELEMENTS.get(array) or layout(get_args(array)[0]), tuple(shape)
    if hint in _NUMBERS:
        return _NUMBERS[hint]
    return hint if issubclass(hint, np.generic) else layout(hint)
