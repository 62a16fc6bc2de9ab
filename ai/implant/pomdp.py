"""Point-based value iteration (Pineau, Gordon and Thrun, 2003).

A POMDP's value is the upper surface of a set of linear functions of the belief, each tied to an
action. PBVI keeps only the best one at each of a finite set of beliefs. The result is a lower
bound, tight near those beliefs; it suits problems with up to some dozens of states.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ai.arrays import Floats, Ints, check_discount
from ai.chance import pick

_SLACK = 1e-6
_SAME_BELIEF = 1e-4  # Beliefs closer than this add nothing.
_STAGES = 4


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
    """
    check_discount(discount)
    payoff = np.asarray(rewards, dtype=np.float64)
    if payoff.ndim != 2 or payoff.size == 0 or not np.isfinite(payoff).all():
        raise ValueError("rewards must be finite numbers with the shape (states, actions)")
    states, actions = payoff.shape
    moves = _distributions("transitions", transitions, (actions, states, states))
    sights = _distributions(
        "observations", observations, (actions, states, *(np.shape(observations)[-1:] or (1,)))
    )
    first = _distributions("start", start, (states,))
    problem = _Problem(np.einsum("ast,ato->aost", moves, sights), payoff.T, discount)

    random = np.random.default_rng(0)
    anywhere = random.dirichlet(np.ones(states), size=points // 8)
    beliefs = _spread_out(np.vstack([first, np.eye(states)]), anywhere, len(anywhere))
    solution = _blind_policies(problem)
    for stage in range(1, _STAGES + 1):
        reached = _reachable(problem, solution, beliefs, random)
        beliefs = _spread_out(beliefs, reached, (points - len(anywhere)) // _STAGES)
        solution = _iterate(problem, solution, beliefs, 1e-7 if stage == _STAGES else 1e-4)
    return solution


def _distributions(name: str, given: ArrayLike, shape: tuple[int, ...]) -> Floats:
    array = np.asarray(given, dtype=np.float64)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    if not ((array >= 0).all() and (abs(array.sum(axis=-1) - 1) <= _SLACK).all()):
        raise ValueError(f"{name} must hold probabilities that sum to 1 along the last axis")
    return array


def _blind_policies(problem: _Problem) -> POMDPSolution:
    """The value of repeating each action for ever: a lower bound to start from."""
    actions, states = problem.rewards.shape
    system = np.eye(states) - problem.discount * problem.dynamics.sum(axis=1)
    vectors = np.linalg.solve(system, problem.rewards[..., None])[..., 0]
    return POMDPSolution(vectors, np.arange(actions))


def _reachable(
    problem: _Problem, solution: POMDPSolution, known: Floats, random: np.random.Generator
) -> Floats:
    """Beliefs met on walks that mostly follow the solution. Half begin at the start belief."""
    walks, length = 48, 30
    beliefs = known[random.integers(len(known), size=walks) * (np.arange(walks) % 2)]
    met = []
    for _ in range(length):
        strays = random.integers(len(problem.rewards), size=walks)
        actions = np.where(random.random(walks) < 0.3, strays, solution.actions_for(beliefs))
        joint = np.einsum("bs,bost->bot", beliefs, problem.dynamics[actions])
        seen = pick(joint.sum(axis=2), random.random(walks))
        beliefs = joint[np.arange(walks), seen]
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
    """Back up every belief until none gains more than `accuracy` times the largest reward."""
    enough = accuracy * abs(problem.rewards).max()
    while True:
        worth = beliefs @ solution.vectors.T
        held = worth.argmax(axis=1)
        vectors, actions = _back_up(problem, solution.vectors, beliefs)
        gain = (vectors * beliefs).sum(axis=1) - worth.max(axis=1)
        # Keeping the old vector where the new one is worse makes the iteration monotone.
        vectors[gain < 0] = solution.vectors[held[gain < 0]]
        actions[gain < 0] = solution.actions[held[gain < 0]]
        vectors, kept = np.unique(vectors, axis=0, return_index=True)
        solution = POMDPSolution(vectors, actions[kept])
        if gain.max() <= enough:
            return solution


def _back_up(problem: _Problem, vectors: Floats, beliefs: Floats) -> tuple[Floats, Ints]:
    plans = np.repeat(problem.rewards[:, None], len(beliefs), axis=1)  # [action, belief, state]
    for action, by_observation in enumerate(problem.dynamics):
        for dynamics in by_observation:
            futures = vectors @ dynamics.T
            plans[action] += problem.discount * futures[(beliefs @ futures.T).argmax(axis=1)]
    actions = (plans * beliefs).sum(axis=2).argmax(axis=0)
    return plans[actions, np.arange(len(beliefs))], actions
