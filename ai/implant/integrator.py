"""The Action Integrator: two sets of good actions in, one action out.

Stage one (eq. 2) takes the intersection of the MDP's and the POMDP's sets, or their union if they
do not meet. Stage two picks ε-greedily among those, by weights learned online:
ω += α (reward − reference).

The paper ranks by ω alone. One weight for each action cannot see the state, so it overrides moves
that the state demands. Here a bounded ω is added to the action's offline value.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..chance import pick
from ..checks import checked_real
from .tap import NO_ACTION


@dataclass(frozen=True)
class IntegratorSettings:
    epsilon: float = 0.02
    step_size: float = 0.01  # α
    weight_limit: float = 1.0
    reference_rate: float = 0.1  # The reference is a running mean of the rewards.

    def __post_init__(self) -> None:
        checked_real("epsilon", self.epsilon, 0, 1)
        checked_real("reference_rate", self.reference_rate, 0, 1)
        checked_real("step_size", self.step_size, least=0)
        if self.weight_limit != np.inf:
            checked_real("weight_limit", self.weight_limit, least=0)


def optimal_set(values: Floats, legal: Flags, tolerance: float | Floats) -> Flags:
    """The legal actions within `tolerance` of the best legal one, for each row."""
    offered = np.where(legal, values, -np.inf)
    best = offered[np.arange(len(offered)), offered.argmax(axis=1), None]  # Faster than max.
    return legal & (values >= best - tolerance)


class ActionIntegrator:
    """The integrators of a batch of agents. Sets and values have the shape [agent, action]."""

    def __init__(
        self, actions: int, settings: IntegratorSettings | None = None, agents: int = 1
    ) -> None:
        self.settings = settings or IntegratorSettings()
        self.weights: Floats = np.zeros((agents, actions))
        self.reference: Floats = np.zeros(agents)

    @staticmethod
    def combine(mdp_actions: Flags, pomdp_actions: Flags) -> tuple[Flags, Flags]:
        """Stage one: the candidates, and whether the two sets met."""
        common = mdp_actions & pomdp_actions
        met = np.asarray(common.any(axis=-1))
        return np.where(met[..., None], common, mdp_actions | pomdp_actions), met

    def best(self, candidates: Flags, values: Floats) -> Ints:
        """The greedy choice, or NO_ACTION where there is no candidate."""
        ranks = np.where(candidates, np.maximum(values, -1e300) + self.weights, -np.inf)
        chosen = ranks.argmax(axis=1)
        return np.where(candidates[np.arange(len(chosen)), chosen], chosen, NO_ACTION)

    def select(
        self, candidates: Flags, values: Floats, draws: Floats, safe: Flags | None = None
    ) -> tuple[Ints, Flags]:
        """Stage two, given a uniform draw for each agent: the actions, and which ones explored.

        Where the sets do not meet, the candidates include actions that are known to be poor beside
        this player. `safe` keeps exploration away from those, unless ε has been raised above its
        default: the extra tries may then be of any candidate. With `safe`, a try that picks the
        greedy action is not reported as exploring.
        """
        greedy, epsilon = self.best(candidates, values), self.settings.epsilon
        actions, explored = greedy.copy(), (draws < epsilon) & (greedy != NO_ACTION)
        if np.count_nonzero(explored):
            if safe is not None:
                candidates = candidates & (safe | (draws[:, None] >= IntegratorSettings.epsilon))
            actions[explored] = pick(candidates[explored], draws[explored] / epsilon)
        return actions, explored if safe is None else actions != greedy

    def reinforce(self, actions: Ints, rewards: Floats) -> None:
        """Agents with NO_ACTION, or a reward of NaN, learn nothing."""
        agents = np.flatnonzero((actions != NO_ACTION) & ~np.isnan(rewards))
        error = rewards[agents] - self.reference[agents]
        taken, limit = (agents, actions[agents]), self.settings.weight_limit
        moved = self.weights[taken] + self.settings.step_size * error
        self.weights[taken] = np.minimum(np.maximum(moved, -limit), limit)
        self.reference[agents] += self.settings.reference_rate * error
