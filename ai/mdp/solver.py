"""Modified policy iteration on a sparse MDP.

Each round applies the Bellman operator, (Tv)(s) = max_a r(s, a) + γ Σ p(s'|s, a) v(s'), then
evaluates the greedy policy roughly, by sweeps. With d = Tv − v, the optimal values lie between
Tv + γ/(1−γ) min d and Tv + γ/(1−γ) max d (MacQueen's bounds), which says when to stop.

Sweeps converge only at the rate γ where the states mix slowly. A small MDP of that kind has its
policies evaluated by a linear solve instead, and a large one is refused if it would take too long.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from ..checks import checked_discount, checked_floats, checked_real, checked_rewards
from ..compiling import Kernel, jitable
from .sparse_rows import SparseRows, checked_rows

MOST_DENSE_STATES = 3000  # For a linear solve.

_MOST_SWEEPS = 100  # In a round.
_EVALUATION_ACCURACY = 0.02  # As a share of the round's gap. More is wasted on the next policy.
_SLOW_ROUNDS = 30  # An MDP that needs more mixes slowly.
_ROUNDING = 16 * np.finfo(float).eps
# Work is counted in entries of the matrix read, of which a second does roughly 10⁹.
_TRIAL_WORK, _MOST_WORK = 1e9, 1e11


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
    discount = checked_discount(discount)
    if not checked_real("tolerance", tolerance) > 0:
        raise ValueError(f"tolerance must be positive, not {tolerance}")
    table = checked_rewards(rewards)
    rows = checked_rows(transitions, table)
    values = np.zeros(len(table)) if guess is None else checked_floats("guess", guess)
    if values.shape != (len(table),) or not abs(values).max() < 1e200:
        raise ValueError("guess must hold one finite value for each state")
    return iterate_policies(rows, table, discount, tolerance, values)


def iterate_policies(
    rows: SparseRows, rewards: Floats, discount: float, tolerance: float, guess: Floats
) -> MDPSolution:
    """`solve_mdp` for input that is known to be sound."""
    values, horizon = np.array(guess), discount / (1 - discount)
    earlier, limit = np.full(len(values), -1), _WorkLimit(discount)
    solved: dict[bytes, Floats] = {}  # The exact values of some policies.
    rounds = 0
    while True:
        rounds += 1
        improved, policy = _improve(rows, rewards, discount, values)
        low, high = (gaps := improved - values).min(), gaps.max()
        if horizon * (high - low) <= tolerance:
            return MDPSolution(improved + horizon * (low + high) / 2, policy)
        if policy.tobytes() in solved:  # Only rounding could lead on from a policy and back to it.
            return MDPSolution(solved[policy.tobytes()], policy)
        chain, earned = _chain(rows, policy), rewards[np.arange(len(policy)), policy]
        if high - low <= _ROUNDING * abs(improved).max():
            # Each state has its own rounding error, so one huge value excuses no other.
            noise = _ROUNDING * _sweep(chain, abs(earned), discount, abs(values))[0]
            low, high = (gaps + noise).min(), (gaps - noise).max()
            if horizon * (high - low) <= tolerance:
                return MDPSolution(improved + horizon * (low + high) / 2, policy)
        is_small, is_slow = len(values) <= MOST_DENSE_STATES, rounds >= _SLOW_ROUNDS
        if is_small and is_slow and (rounds % 100 == 0 or np.array_equal(policy, earlier)):
            values = solved[policy.tobytes()] = _evaluate_exactly(chain, earned, discount)
        else:
            accuracy = max(_EVALUATION_ACCURACY * (high - low), tolerance / horizon / 4)
            values, sweeps = _evaluate(chain, earned, discount, improved, accuracy)
            if not is_small:
                work = len(rows.data) + sweeps * (len(chain.data) + len(values))
                limit.check(work, sweeps + 1, horizon * (high - low) / tolerance, is_slow)
        earlier = policy


class _WorkLimit:
    """Refuses a large MDP once its progress shows that it would take too long."""

    def __init__(self, discount: float) -> None:
        self._discount = discount
        self._work, self._sweeps = 0.0, 0
        self._log_errors: list[float] = []

    def check(self, work: int, sweeps: int, error: float, is_slow: bool) -> None:
        """Called after each round.

        `error` is the bound on the values' error, over the tolerance.
        """
        self._work, self._sweeps = self._work + work, self._sweeps + sweeps
        self._log_errors.append(math.log(error))
        if not is_slow or self._work < _TRIAL_WORK:
            return
        rounds, left = len(self._log_errors), self._log_errors[-1]
        recent_gain = self._log_errors[rounds // 2] - left  # For about half of the work.
        gain = max(2 * recent_gain, self._sweeps * (1 - self._discount))
        if self._work * left / gain > _MOST_WORK:
            raise ValueError(
                f"this MDP mixes too slowly to solve at a discount of {self._discount}. Lower the "
                f"discount, or keep to {MOST_DENSE_STATES:,} states"
            )


@jitable
def _expected(rows: SparseRows, row: int, values: Floats) -> float:
    total = 0.0
    for entry in range(rows.indptr[row], rows.indptr[row + 1]):
        total += rows.data[entry] * values[rows.indices[entry]]
    return total


@Kernel
def _improve(
    rows: SparseRows, rewards: Floats, discount: float, values: Floats
) -> tuple[Floats, Ints]:
    """Tv, and the greedy policy. Ties go to the first action."""
    states, actions = rewards.shape
    improved, policy = np.empty(states), np.empty(states, dtype=np.int64)
    for state in range(states):
        best, best_action = -np.inf, 0
        for action in range(actions):
            future = _expected(rows, state * actions + action, values)
            value = rewards[state, action] + discount * future
            if value > best:
                best, best_action = value, action
        improved[state], policy[state] = best, best_action
    return improved, policy


def _chain(rows: SparseRows, policy: Ints) -> SparseRows:
    """The Markov chain of a policy: each state's chosen row."""
    states = len(policy)
    chosen = np.arange(states) * (rows.shape[0] // states) + policy
    starts = np.zeros(states + 1, rows.indptr.dtype)
    np.cumsum(rows.indptr[chosen + 1] - rows.indptr[chosen], out=starts[1:])
    columns, chances = np.empty(starts[-1], rows.indices.dtype), np.empty(starts[-1])
    _copy_rows(rows, chosen, columns, chances)
    return SparseRows(starts, columns, chances, (states, states))


@Kernel
def _copy_rows(rows: SparseRows, chosen: Ints, columns: Any, chances: Floats) -> None:
    place = 0
    for row in chosen:
        for entry in range(rows.indptr[row], rows.indptr[row + 1]):
            columns[place], chances[place] = rows.indices[entry], rows.data[entry]
            place += 1


@Kernel
def _sweep(
    chain: SparseRows, rewards: Floats, discount: float, values: Floats
) -> tuple[Floats, float]:
    """r + γPv, and the spread of the changes."""
    swept, low, high = np.empty(len(values)), np.inf, -np.inf
    for state in range(len(values)):
        swept[state] = rewards[state] + discount * _expected(chain, state, values)
        change = swept[state] - values[state]
        low, high = min(low, change), max(high, change)
    return swept, high - low


def _evaluate(
    chain: SparseRows, rewards: Floats, discount: float, values: Floats, accuracy: float
) -> tuple[Floats, int]:
    """Sweep until the changes differ by no more than `accuracy`. Also gives the sweeps made."""
    sweeps, spread = 0, np.inf
    while sweeps < _MOST_SWEEPS and spread > accuracy:
        values, spread = _sweep(chain, rewards, discount, values)
        sweeps += 1
    return values, sweeps


def _evaluate_exactly(chain: SparseRows, rewards: Floats, discount: float) -> Floats:
    """Solve (I − γP) v = r, refining once so that a huge value does not blur the small ones."""
    system = np.eye(len(rewards))
    origins = np.arange(len(rewards)).repeat(np.diff(chain.indptr).astype(np.int64))
    np.subtract.at(system, (origins, chain.indices), discount * chain.data)
    values = np.linalg.solve(system, rewards).astype(np.float64)
    return values + np.linalg.solve(system, _sweep(chain, rewards, discount, values)[0] - values)
