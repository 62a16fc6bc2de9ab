"""Modified policy iteration on a sparse MDP.

Each round applies the Bellman operator, (Tv)(s) = max_a r(s, a) + γ Σ p(s'|s, a) v(s'), then
evaluates the greedy policy roughly. With d = Tv − v, the optimal values lie between
Tv + γ/(1−γ) min d and Tv + γ/(1−γ) max d (MacQueen's bounds), which says when to stop.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ai.arrays import Floats, Ints, check_discount
from ai.compiling import Kernel, jitable

_ROW_SUM_SLACK = 1e-6
_MOST_EVALUATION_SWEEPS = 100
# Evaluating a policy more exactly than this share of the round's gap is wasted on the next policy.
_EVALUATION_ACCURACY = 0.02


class SparseRows(NamedTuple):
    """The least that `solve_mdp` needs of a CSR matrix."""

    indptr: Any
    indices: Any
    data: Floats
    shape: tuple[int, int]


@dataclass(frozen=True)
class MDPSolution:
    values: Floats
    policy: Ints


def solve_mdp(
    transitions: Any,
    rewards: ArrayLike,
    discount: float,
    tolerance: float = 1e-4,
    *,
    guess: Floats | None = None,
) -> MDPSolution:
    """The optimal values, within `tolerance`, and a policy that is greedy for them.

    Row `s * actions + a` of the CSR matrix `transitions` holds the next-state probabilities.
    A reward of −inf marks an action that a state lacks; its row is ignored.
    """
    check_discount(discount)
    if not tolerance > 0:
        raise ValueError(f"tolerance must be positive, not {tolerance}")
    payoff = _checked_rewards(rewards)
    rows = _checked_rows(transitions, payoff)
    values = np.zeros(len(payoff)) if guess is None else np.array(guess, dtype=np.float64)
    if values.shape != (len(payoff),) or not np.isfinite(values).all():
        raise ValueError("guess must hold one finite value for each state")
    policy = np.zeros(len(payoff), dtype=np.int64)
    horizon = discount / (1 - discount)
    while True:
        values, low, high = _improve(rows, payoff, float(discount), values, policy)
        rounding = 16 * np.finfo(float).eps * np.abs(values).max()
        if horizon * (high - low) <= tolerance or high - low <= rounding:
            return MDPSolution(values + horizon * (low + high) / 2, policy)
        accuracy = max(_EVALUATION_ACCURACY * (high - low), tolerance / horizon / 4)
        values = _evaluate(rows, payoff, float(discount), values, policy, accuracy)


def _checked_rewards(rewards: ArrayLike) -> Floats:
    payoff = np.ascontiguousarray(rewards, dtype=np.float64)
    if payoff.ndim != 2 or payoff.size == 0:
        raise ValueError(f"rewards must have the shape (states, actions), not {payoff.shape}")
    if not np.isfinite(payoff).all() and not np.isfinite(payoff.max(axis=1)).all():
        raise ValueError(
            "rewards must be finite, or -inf for some but not all of a state's actions"
        )
    return payoff


def _checked_rows(transitions: Any, rewards: Floats) -> SparseRows:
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
        if rewards[row] > -np.inf and abs(total - 1) > _ROW_SUM_SLACK:
            return row
    return -1


@jitable
def _expected(starts: Any, columns: Any, chances: Floats, row: int, values: Floats) -> float:
    total = 0.0
    for entry in range(starts[row], starts[row + 1]):
        total += chances[entry] * values[columns[entry]]
    return total


@Kernel
def _improve(
    rows: SparseRows, rewards: Floats, discount: float, values: Floats, policy: Ints
) -> tuple[Floats, float, float]:
    """Tv, and the least and greatest of Tv − v. Writes the greedy actions into `policy`."""
    starts, columns, chances, _ = rows
    states, actions = rewards.shape
    improved = np.empty(states)
    low, high = np.inf, -np.inf
    for state in range(states):
        best, best_action = -np.inf, 0
        for action in range(actions):
            future = _expected(starts, columns, chances, state * actions + action, values)
            worth = rewards[state, action] + discount * future
            if worth > best:
                best, best_action = worth, action
        improved[state], policy[state] = best, best_action
        low, high = min(low, best - values[state]), max(high, best - values[state])
    return improved, low, high


@jitable
def _rows_of_policy(rows: SparseRows, actions: int, policy: Ints) -> tuple[Any, Any, Floats]:
    """The policy's rows side by side, so that sweeping them reads memory in order."""
    starts = np.zeros(len(policy) + 1, dtype=rows.indptr.dtype)
    for state, action in enumerate(policy):
        row = state * actions + action
        starts[state + 1] = starts[state] + rows.indptr[row + 1] - rows.indptr[row]
    columns = np.empty(starts[-1], dtype=rows.indices.dtype)
    chances = np.empty(starts[-1])
    filled = 0
    for state, action in enumerate(policy):
        row = state * actions + action
        for entry in range(rows.indptr[row], rows.indptr[row + 1]):
            columns[filled], chances[filled] = rows.indices[entry], rows.data[entry]
            filled += 1
    return starts, columns, chances


@Kernel
def _evaluate(
    rows: SparseRows,
    rewards: Floats,
    discount: float,
    values: Floats,
    policy: Ints,
    accuracy: float,
) -> Floats:
    starts, columns, chances = _rows_of_policy(rows, rewards.shape[1], policy)
    earned = np.array([rewards[state, policy[state]] for state in range(len(policy))])
    swept = np.empty_like(values)
    for _ in range(_MOST_EVALUATION_SWEEPS):
        low, high = np.inf, -np.inf
        for state in range(len(values)):
            future = _expected(starts, columns, chances, state, values)
            swept[state] = earned[state] + discount * future
            change = swept[state] - values[state]
            low, high = min(low, change), max(high, change)
        values, swept = swept, values
        if high - low <= accuracy:
            break
    return values
