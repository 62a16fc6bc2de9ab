"""An MDP as `solve_mdp` takes it, and the checks that make it safe to hand to a kernel."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ai.arrays import Floats
from ai.compiling import Kernel

ROW_SUM_SLACK = 1e-6


class SparseRows(NamedTuple):
    """The least that `solve_mdp` needs of a CSR matrix."""

    indptr: Any
    indices: Any
    data: Floats
    shape: tuple[int, int]


def checked_rewards(rewards: ArrayLike) -> Floats:
    payoff = np.ascontiguousarray(rewards, dtype=np.float64)
    if payoff.ndim != 2 or payoff.size == 0:
        raise ValueError(f"rewards must have the shape (states, actions), not {payoff.shape}")
    if not np.isfinite(payoff).all() and not np.isfinite(payoff.max(axis=1)).all():
        raise ValueError(
            "rewards must be finite, or -inf for some but not all of a state's actions"
        )
    return payoff


def checked_rows(transitions: Any, rewards: Floats) -> SparseRows:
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
    rows = SparseRows(starts, columns, data, shape)
    bad_row = _first_bad_row(rows, rewards.ravel())
    if bad_row >= 0:
        state, action = divmod(bad_row, rewards.shape[1])
        raise ValueError(
            f"transitions for state {state}, action {action} must be probabilities of existing "
            "states that sum to 1"
        )
    return rows


def _unsigned(indices: ArrayLike) -> Any:
    """Unsigned indices spare the kernels a test for negative ones, which become out of range."""
    array = np.ascontiguousarray(indices)
    if array.dtype.kind not in "iu":
        raise ValueError("the indptr and indices of transitions must be integers")
    if array.dtype.itemsize == 4:
        return array.view(np.uint32)
    return array.astype(np.int64, copy=False).view(np.uint64)


@Kernel
def _first_bad_row(rows: SparseRows, rewards: Floats) -> int:
    for row in range(rows.shape[0]):
        if not rows.indptr[row] <= rows.indptr[row + 1] <= len(rows.data):
            return row
        total = 0.0
        for entry in range(rows.indptr[row], rows.indptr[row + 1]):
            if rows.indices[entry] >= rows.shape[1] or not rows.data[entry] >= 0:
                return row
            total += rows.data[entry]
        if rewards[row] > -np.inf and abs(total - 1) > ROW_SUM_SLACK:
            return row
    return -1
