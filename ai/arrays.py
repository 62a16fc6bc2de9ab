"""Names for the arrays that cross module boundaries."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

# One element of a record array, and the array itself. Kernels read their fields as attributes,
# which no type checker can follow.
Record: TypeAlias = Any
Records: TypeAlias = Any


def struct(**fields: Any) -> np.dtype[Any]:
    """A record type. A field is `int`, `float`, another struct, or a (type, shape) pair."""

    def widened(kind: Any) -> Any:
        if isinstance(kind, tuple):
            return (widened(kind[0]), kind[1])
        return np.int64 if kind is int else kind

    layout = np.dtype([(name, widened(kind)) for name, kind in fields.items()], align=True)
    return np.dtype((np.record, layout))


def for_each(values: ArrayLike, count: int) -> NDArray[Any]:
    """One value for each member of a batch, from that many or from one for all."""
    array = np.asarray(values)
    return array if array.shape == (count,) else np.broadcast_to(array, count)
