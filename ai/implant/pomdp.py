"""Point-based value iteration (Pineau, Gordon and Thrun, 2003).

A POMDP's value is the upper surface of a set of linear functions of the belief, each tied to an
action. PBVI keeps only the best one at each of a finite set of beliefs. The result is a lower
bound, tight near those beliefs; it suits problems with up to some dozens of states.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from ..chance import pick
from ..checks import (
    ENTRY_SLACK,
    LARGEST,
    ROW_SLACK,
    checked_discount,
    checked_floats,
    checked_rewards,
    checked_whole,
)

MOST_WORK = 1e11  # The limit on a problem's size, as `_check_size` counts it.

_SAME_BELIEF = 1e-4  # Beliefs closer than this add nothing.
_STAGES = 4  # Each adds more beliefs, and then solves again.
_WALKS, _WALK_LENGTH, _WALK_EPSILON = 48, 30, 0.3  # Of the ε-greedy walks that find beliefs.
_FORBIDDEN = -1e12  # Stands for a reward of −inf, in units of the largest finite one.


@dataclass(frozen=True)
class POMDPSolution:
    vectors: Floats  # [vector, state]
    actions: Ints  # The first action of each vector's plan.

    def value(self, belief: ArrayLike) -> float:
        return float((self.vectors @ self._checked(belief)).max())

    def action(self, belief: ArrayLike) -> int:
        return int(self.actions_for(self._checked(belief)[None])[0])

    def actions_for(self, beliefs: Floats) -> Ints:
        return self.actions[np.einsum("bs,vs->bv", beliefs, self.vectors).argmax(axis=1)]

    def _checked(self, belief: ArrayLike) -> Floats:
        return _distributions("belief", belief, self.vectors.shape[1:])


@dataclass(frozen=True)
class _Problem:
    dynamics: Floats  # [action, observation, state, next state]: P(next state, observation)
    rewards: Floats  # [action, state]
    discount: float

    @property
    def least_reward(self) -> float:
        """The smallest absolute value of a reward, other than 0."""
        return float(abs(self.rewards[self.rewards != 0]).min(initial=LARGEST))


def solve_pomdp(
    transitions: ArrayLike,
    observations: ArrayLike,
    rewards: ArrayLike,
    discount: float,
    start: ArrayLike,
    *,
    points: int = 400,
) -> POMDPSolution:
    """Solve for `transitions[a, s, s2]`, `observations[a, s2, o]` and `rewards[s, a]`.

    `points` bounds the number of beliefs that are sampled, starting from the belief `start`.
    A reward of −inf marks an action that a state lacks; its row of transitions is ignored.
    """
    discount, points = checked_discount(discount), checked_whole("points", points)
    table = checked_rewards(rewards)
    states, actions = table.shape
    emissions = checked_floats("observations", observations)
    kinds = emissions.shape[-1] if emissions.ndim else 1
    _check_size(states, actions, kinds, discount, points)
    lacks = np.isneginf(table.T)
    moves = _distributions("transitions", transitions, (actions, states, states), lacks)
    emissions = _distributions(
        "observations", emissions, (actions, states, kinds), lacks.all(axis=1, keepdims=True)
    )
    first = _distributions("start", start, (states,))
    finite = np.maximum(np.where(lacks, 0, table.T), -LARGEST)
    payoff = np.where(lacks, _FORBIDDEN * (abs(finite).max() or 1.0), finite)
    problem = _Problem(np.einsum("ast,ato->aost", moves, emissions), payoff, discount)

    random = np.random.default_rng(0)
    anywhere = random.dirichlet(np.ones(states), size=points // 8)
    beliefs = _spread_out(np.vstack([first, np.eye(states)]), anywhere, len(anywhere))
    solution = _blind_policies(problem)
    for stage in range(1, _STAGES + 1):
        reached = _reachable(problem, solution, beliefs, random)
        beliefs = _spread_out(beliefs, reached, (points - len(anywhere)) // _STAGES)
        solution = _iterate(problem, solution, beliefs, 1e-7 if stage == _STAGES else 1e-4)
    return solution


def _check_size(states: int, actions: int, observations: int, discount: float, points: int) -> None:
    """The work is the multiplications in one backup, times the horizon. It bounds memory too."""
    beliefs = points + states
    backup = actions * observations * (states + 10) * beliefs * (beliefs + states)
    work = backup * max(10, 1 / (1 - discount))
    if work > MOST_WORK:
        raise ValueError(
            f"a POMDP of {states} states, {actions} actions and {observations} observations, at "
            f"a discount of {discount} and {points} points, is {work / MOST_WORK:.2g} times the "
            f"limit of {MOST_WORK:g} units of work. Lower one of them"
        )


def _distributions(
    name: str, given: ArrayLike, shape: tuple[int, ...], ignored: ArrayLike = False
) -> Floats:
    """Rows that were rounded are scaled to sum to 1, and `ignored` ones become uniform."""
    array = checked_floats(name, given)
    if array.shape != shape or not array.size:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    array = np.where(np.asarray(ignored)[..., None], 1 / shape[-1], array)
    totals = array.sum(axis=-1)
    errors = abs(totals - 1)
    is_sound = (array >= 0).all(axis=-1) & (errors <= ROW_SLACK + ENTRY_SLACK * shape[-1])
    if not is_sound.all():
        row = np.argwhere(~is_sound)[0].tolist()
        raise ValueError(
            f"{name} must hold probabilities that sum to 1 along the last axis, but "
            f"{name}{row or ''} sums to {totals[tuple(row)]:g} and its least is "
            f"{array[tuple(row)].min():g}"
        )
    return array / totals[..., None] if errors.max() > 1e-14 else array


def _blind_policies(problem: _Problem) -> POMDPSolution:
    """The value of repeating each action for ever: a lower bound to start from."""
    actions, states = problem.rewards.shape
    system = np.eye(states) - problem.discount * problem.dynamics.sum(axis=1)
    huge = np.where(abs(problem.rewards) > 1e6 * problem.least_reward, problem.rewards, 0)
    vectors = np.linalg.solve(system, (problem.rewards - huge)[..., None])[..., 0]
    # Pivoting would spread a huge reward's rounding error to states that never meet it. The
    # transposed system needs no pivoting, so its inverse keeps its zeros.
    visits = np.linalg.inv(system.transpose(0, 2, 1))
    return POMDPSolution(vectors + np.einsum("ats,at->as", visits, huge), np.arange(actions))


def _reachable(
    problem: _Problem, solution: POMDPSolution, known: Floats, random: np.random.Generator
) -> Floats:
    """Beliefs met on walks that mostly follow the solution. Half begin at the start belief."""
    beliefs = known[random.integers(len(known), size=_WALKS) * (np.arange(_WALKS) % 2)]
    met = []
    for _ in range(_WALK_LENGTH):
        at_random = random.integers(len(problem.rewards), size=_WALKS)
        explores = random.random(_WALKS) < _WALK_EPSILON
        actions = np.where(explores, at_random, solution.actions_for(beliefs))
        pairs = zip(beliefs, actions, strict=True)
        joint = np.array([np.einsum("s,ost->ot", b, problem.dynamics[a]) for b, a in pairs])
        seen = pick(joint.sum(axis=2), random.random(_WALKS))
        beliefs = joint[np.arange(_WALKS), seen]
        beliefs = beliefs / beliefs.sum(axis=1, keepdims=True)
        met.append(beliefs)
    return np.vstack(met)


def _spread_out(beliefs: Floats, candidates: Floats, count: int) -> Floats:
    """Add up to `count` candidates, each time the one farthest from all that are kept."""
    gaps = np.min([abs(candidates - belief).sum(axis=1) for belief in beliefs], axis=0)
    added: list[Floats] = []
    while len(added) < count and gaps.max() > _SAME_BELIEF:
        added.append(candidates[gaps.argmax()])
        gaps = np.minimum(gaps, abs(candidates - added[-1]).sum(axis=1))
    return np.vstack([beliefs, *added])


def _iterate(
    problem: _Problem, solution: POMDPSolution, beliefs: Floats, accuracy: float
) -> POMDPSolution:
    """Back up every belief until none gains more than `accuracy` times the size of its value.

    Each belief is measured by its own plan, so a huge penalty that the plan avoids does not loosen
    the test.
    """
    least, most = problem.least_reward, abs(problem.rewards).max()
    while True:
        values = beliefs @ solution.vectors.T
        held = values.argmax(axis=1)
        vectors, actions = _back_up(problem, solution.vectors, beliefs)
        gain = (vectors * beliefs).sum(axis=1) - values.max(axis=1)
        # Keeping the old vector where the new one is worse makes the iteration monotone.
        vectors[gain < 0] = solution.vectors[held[gain < 0]]
        actions[gain < 0] = solution.actions[held[gain < 0]]
        value_size = np.minimum((abs(vectors) * beliefs).sum(axis=1) + least, most)
        vectors, kept = np.unique(vectors, axis=0, return_index=True)
        solution = POMDPSolution(vectors, actions[kept])
        if (gain <= accuracy * value_size).all():
            return solution


def _back_up(problem: _Problem, vectors: Floats, beliefs: Floats) -> tuple[Floats, Ints]:
    """The point-based Bellman backup: the best vector at each belief, and its first action."""
    plans = np.repeat(problem.rewards[:, None], len(beliefs), axis=1)  # [action, belief, state]
    for action, by_observation in enumerate(problem.dynamics):
        for dynamics in by_observation:
            futures = vectors @ dynamics.T
            plans[action] += problem.discount * futures[(beliefs @ futures.T).argmax(axis=1)]
    actions = (plans * beliefs).sum(axis=2).argmax(axis=0)
    return plans[actions, np.arange(len(beliefs))], actions
