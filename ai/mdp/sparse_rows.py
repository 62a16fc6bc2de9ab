"""An MDP as `solve_mdp` takes it, and the checks that make it safe to hand to a kernel."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..checks import ENTRY_SLACK, ROW_SLACK
from ..compiling import Kernel

_ROUNDING = 4e-15  # Rows this close to 1 would come no closer by being scaled.


class SparseRows(NamedTuple):
    """The least that `solve_mdp` needs of a CSR matrix."""

    indptr: Any
    indices: Any
    data: Floats
    shape: tuple[int, int]


def checked_rows(transitions: Any, rewards: Floats) -> SparseRows:
    """The matrix, with rows that were rounded scaled to sum to 1. The original is not changed."""
    is_sparse = all(hasattr(transitions, part) for part in SparseRows._fields)
    if not is_sparse or getattr(transitions, "format", "csr") != "csr":
        raise ValueError("transitions must be a CSR matrix, with indptr, indices, data and shape")
    shape = (rewards.size, len(rewards))
    if tuple(transitions.shape) != shape:
        raise ValueError(f"transitions must have the shape {shape}, not {transitions.shape}")
    starts, columns = _unsigned(transitions.indptr), _unsigned(transitions.indices)
    data = np.ascontiguousarray(transitions.data, dtype=np.float64)
    if starts.shape != (rewards.size + 1,) or data.ndim != 1 or columns.shape != data.shape:
        raise ValueError("transitions has an indptr, indices or data of the wrong length")
    rows, totals = SparseRows(starts, columns, data, shape), np.ones(rewards.size)
    bad_row = _first_bad_row(rows, rewards.ravel(), totals)
    if bad_row >= 0:
        state, action = divmod(bad_row, rewards.shape[1])
        raise ValueError(
            f"transitions row {bad_row} (state {state}, action {action}) must hold probabilities "
            "of existing states that sum to 1"
        )
    if max(totals.max() - 1, 1 - totals.min()) <= _ROUNDING:
        return rows
    scaled = data.copy()
    scaled[starts[0] : starts[-1]] /= totals.repeat(np.diff(starts).astype(np.int64))
    return rows._replace(data=scaled)


def _unsigned(indices: ArrayLike) -> Any:
    """Unsigned indices spare the kernels a test for negative ones, which become out of range."""
    array = np.ascontiguousarray(indices)
    if array.dtype.kind not in "iu":
        raise ValueError("the indptr and indices of transitions must be integers")
    if array.dtype.itemsize == 4:
        return array.view(np.uint32)
    return array.astype(np.int64, copy=False).view(np.uint64)


@Kernel
def _first_bad_row(rows: SparseRows, rewards: Floats, totals: Floats) -> int:
    """The first row that is not a distribution over the states, or −1 if there is none.

    It also writes the sum of each row that is in use into `totals`.
    """
    for row in range(rows.shape[0]):
        start, end = rows.indptr[row], rows.indptr[row + 1]
        if not start <= end <= len(rows.data):
            return row
        total = 0.0
        for entry in range(start, end):
            if rows.indices[entry] >= rows.shape[1] or not rows.data[entry] >= 0:
                return row
            total += rows.data[entry]
        if rewards[row] > -np.inf:
            if total == 0 or abs(total - 1) > ROW_SLACK + ENTRY_SLACK * (end - start):
                return row
            totals[row] = total
    return -1
