"""The IMPLANT agent (Figure 1): an MDP for the world, a POMDP for the player, and an integrator.

It is written for a batch of games, with one row each. A live game is a batch of one.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ai.arrays import Flags, Floats, Ints, for_each
from ai.chance import uniforms
from ai.implant.advisers import Advice, Adviser
from ai.implant.belief import BeliefFilter, shared_out
from ai.implant.integrator import ActionIntegrator, optimal_set
from ai.implant.tap import NO_ACTION, TAP
from ai.mdp.action_values import ActionValues


@dataclass(frozen=True)
class Decision:
    """The actions chosen, with the reasons."""

    actions: Ints
    mdp_actions: Flags
    pomdp_actions: Flags
    candidates: Flags
    met: Flags
    explored: Flags
    values: Floats  # The offline values that ranked the candidates.
    uninformed: Ints  # What the MDP alone would have chosen.


class ImplantAgent:
    def __init__(
        self,
        world: ActionValues,
        tolerance: float | Floats,
        tap: TAP,
        reader: BeliefFilter,
        adviser: Adviser | None,
        integrator: ActionIntegrator,
    ) -> None:
        """With no adviser, this is the paper's baseline: it keeps a TAP but never uses it."""
        self.world = world
        self.tolerance = tolerance
        self.tap = tap
        self.reader = reader
        self.adviser = adviser
        self.integrator = integrator
        games = len(tap.counts)
        self._seeds: Ints = np.zeros(games, dtype=np.int64)
        self._turn: Ints = np.zeros(games, dtype=np.int64)
        self._chosen = self._earlier = np.full(games, NO_ACTION)
        self._earlier_rewards: Floats = np.zeros(games)

    @property
    def belief(self) -> Floats:
        return shared_out(self.reader.hypotheses(self.tap))

    def begin(self, seeds: ArrayLike, games: ArrayLike | None = None) -> None:
        """Start new games, with a seed each: in the rows `games`, or by default in every row.

        The TAP and the online weights carry over.
        """
        rows = np.arange(len(self._seeds)) if games is None else np.asarray(games, dtype=np.int64)
        self._seeds[rows] = for_each(np.asarray(seeds, dtype=np.int64), len(rows))
        self._turn[rows] = 0
        # Copies, since the caller's last `Decision` holds these arrays.
        self._chosen, self._earlier = self._chosen.copy(), self._earlier.copy()
        self._chosen[rows] = self._earlier[rows] = NO_ACTION
        self._earlier_rewards[rows] = 0

    def choose(self, states: Ints, legal: Flags) -> Decision:
        """Decide for `states[game]` and `legal[game, action]`; NO_ACTION where none is legal."""
        world_values = self.world.look_up(states)
        mdp_actions = optimal_set(world_values, legal, self.tolerance)
        advice = Advice(np.zeros_like(legal))
        if self.adviser is not None:
            advice = self.adviser.advise(self.reader.hypotheses(self.tap), states, legal)
        values = world_values if advice.values is None else advice.values
        candidates, met = self.integrator.combine(mdp_actions, advice.actions)
        draws = uniforms(self._seeds, self._turn)
        self._chosen, explored = self.integrator.select(candidates, values, draws)
        uninformed = self.integrator.best(mdp_actions, world_values)
        return Decision(
            self._chosen, mdp_actions, advice.actions, candidates, met, explored, values, uninformed
        )

    def observe(self, player_actions: ArrayLike, contexts: ArrayLike, rewards: ArrayLike) -> None:
        """Learn from a turn: what the player did, in what context, and the team's reward."""
        games = len(self._chosen)
        seen, under = for_each(player_actions, games), for_each(contexts, games)
        self.reader.record(self.tap, seen, under)
        earned = for_each(np.asarray(rewards, dtype=np.float64), games)
        # An action is credited with two turns, since one that prepares for the player pays late.
        self.integrator.reinforce(self._earlier, self._earlier_rewards + earned)
        self._earlier, self._earlier_rewards = self._chosen, earned.copy()
        self._turn += 1
