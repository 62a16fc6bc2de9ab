"""Names for the arrays that cross module boundaries."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]


def for_each(values: ArrayLike, count: int) -> NDArray[Any]:
    """One value for each member of a batch, from that many or from one for all."""
    array = np.asarray(values)
    return array if array.shape == (count,) else np.broadcast_to(array, count)
