"""Modified policy iteration on a sparse MDP.

Each round applies the Bellman operator, (Tv)(s) = max_a r(s, a) + γ Σ p(s'|s, a) v(s'), then
evaluates the greedy policy roughly. With d = Tv − v, the optimal values lie between
Tv + γ/(1−γ) min d and Tv + γ/(1−γ) max d (MacQueen's bounds), which says when to stop.

An action's worth can have risen by no more than γ times the greatest rise in any value since it
was last worked out. Later rounds skip the actions that even this leaves behind, which is most.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ai.arrays import Floats, Ints, check_discount
from ai.compiling import Kernel, jitable
from ai.mdp.sparse_rows import ROW_SUM_SLACK, SparseRows, checked_rewards, checked_rows

_MOST_PADDING = 3
_MOST_EVALUATION_SWEEPS = 100
# Evaluating a policy more exactly than this share of the round's gap is wasted on the next policy.
_EVALUATION_ACCURACY = 0.02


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
    payoff = checked_rewards(rewards)
    rows = checked_rows(transitions, payoff)
    values = np.zeros(len(payoff)) if guess is None else np.array(guess, dtype=np.float64)
    if values.shape != (len(payoff),) or not np.isfinite(values).all():
        raise ValueError("guess must hold one finite value for each state")
    discount, horizon = float(discount), discount / (1 - discount)
    policy = _greedy_for_rewards(rows, payoff)
    # At values of 0 an action is worth its reward, so the rewards are the first ceilings.
    ceilings, earlier, rise = payoff.copy(), np.zeros(len(payoff)), 0.0
    while True:
        rise += discount * _greatest_rise(earlier, values)
        improved = np.empty_like(values)
        _improve(rows, payoff, discount, values, policy, ceilings, rise, improved)
        gaps = improved - values
        low, high = gaps.min(), gaps.max()
        rounding = 16 * np.finfo(float).eps * np.abs(improved).max()
        if horizon * (high - low) <= tolerance or high - low <= rounding:
            return MDPSolution(improved + horizon * (low + high) / 2, policy.actions)
        accuracy = max(_EVALUATION_ACCURACY * (high - low), tolerance / horizon / 4)
        earlier, values = values, _evaluate(policy, discount, improved, accuracy)


def _greatest_rise(earlier: Floats, values: Floats) -> float:
    """With room for rounding, and for rows that sum to a shade more or less than 1."""
    rise = float((values - earlier).max())
    return rise + 2 * ROW_SUM_SLACK * abs(rise) + 1e-12 * float(np.abs(values).max())


class _Policy(NamedTuple):
    """A copy of each state's chosen row, side by side, so that a sweep reads memory in order."""

    actions: Ints
    rewards: Floats
    starts: Any  # Each state has room for its longest row.
    ends: Any
    columns: Any
    chances: Floats


@jitable
def _adopt(policy: _Policy, rows: SparseRows, rewards: Floats, state: int, action: int) -> None:
    row, place = state * rewards.shape[1] + action, policy.starts[state]
    first, length = rows.indptr[row], rows.indptr[row + 1] - rows.indptr[row]
    for entry in range(length):
        policy.columns[place + entry] = rows.indices[first + entry]
        policy.chances[place + entry] = rows.data[first + entry]
    policy.actions[state], policy.rewards[state] = action, rewards[state, action]
    # Rows of one length are swept faster, so one that nearly fills its room is padded with zeros.
    end, limit = place + length, policy.starts[state + 1]
    policy.ends[state] = limit if limit - end <= _MOST_PADDING else end
    for entry in range(end, policy.ends[state]):
        policy.columns[entry], policy.chances[entry] = state, 0.0


def _greedy_for_rewards(rows: SparseRows, rewards: Floats) -> _Policy:
    starts = _room_for_rows(rows.indptr, rewards.shape[1])
    states, room = len(rewards), int(starts[-1])
    policy = _Policy(
        rewards.argmax(axis=1),
        np.empty(states),
        starts,
        np.empty(states, starts.dtype),
        np.empty(room, rows.indices.dtype),
        np.empty(room),
    )
    _adopt_all(policy, rows, rewards)
    return policy


@Kernel
def _room_for_rows(indptr: Any, actions: int) -> Any:
    starts = np.zeros((len(indptr) - 1) // actions + 1, indptr.dtype)
    for state in range(len(starts) - 1):
        longest = starts[0]
        for row in range(state * actions, (state + 1) * actions):
            longest = max(longest, indptr[row + 1] - indptr[row])
        starts[state + 1] = starts[state] + longest
    return starts


@Kernel
def _adopt_all(policy: _Policy, rows: SparseRows, rewards: Floats) -> None:
    for state, action in enumerate(policy.actions):
        _adopt(policy, rows, rewards, state, action)


@jitable
def _expected(columns: Any, chances: Floats, start: int, end: int, values: Floats) -> float:
    total = 0.0
    for entry in range(start, end):
        total += chances[entry] * values[columns[entry]]
    return total


@jitable
def _worth(policy: _Policy, discount: float, state: int, values: Floats) -> float:
    start, end = policy.starts[state], policy.ends[state]
    future = _expected(policy.columns, policy.chances, start, end, values)
    return policy.rewards[state] + discount * future


@Kernel
def _improve(
    rows: SparseRows,
    rewards: Floats,
    discount: float,
    values: Floats,
    policy: _Policy,
    ceilings: Floats,
    rise: float,
    improved: Floats,
) -> None:
    """Writes Tv into `improved`, and makes `policy` greedy. No worth is above ceiling + rise."""
    starts, columns, chances, _ = rows
    states, actions = rewards.shape
    for state in range(states):
        held = best_action = policy.actions[state]
        best = to_beat = _worth(policy, discount, state, values)
        ceilings[state, held] = -np.inf
        for action in range(actions):
            if ceilings[state, action] + rise >= to_beat:
                row = state * actions + action
                future = _expected(columns, chances, starts[row], starts[row + 1], values)
                worth = rewards[state, action] + discount * future
                ceilings[state, action] = worth - rise
                is_better = (worth > best) | ((worth == best) & (action < best_action))
                best_action, best = action if is_better else best_action, max(best, worth)
        ceilings[state, held], improved[state] = to_beat - rise, best
        if best_action != held:
            _adopt(policy, rows, rewards, state, best_action)


def _evaluate(policy: _Policy, discount: float, values: Floats, accuracy: float) -> Floats:
    swept = np.empty_like(values)
    for _ in range(_MOST_EVALUATION_SWEEPS):
        if _sweep(policy, discount, values, swept) <= accuracy:
            return swept
        values, swept = swept, values
    return values


@Kernel
def _sweep(policy: _Policy, discount: float, values: Floats, swept: Floats) -> float:
    """Returns the spread of the changes."""
    low, high = np.inf, -np.inf
    for state in range(len(values)):
        swept[state] = _worth(policy, discount, state, values)
        change = swept[state] - values[state]
        if not low <= change <= high:
            low, high = min(low, change), max(high, change)
    return high - low
