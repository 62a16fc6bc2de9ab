"""The IMPLANT agent (Figure 1): an MDP for the world, a POMDP for the player, and an integrator.

The two policies are tables (`ActionValues` and an adviser), or both are one `NetworkValues`.
It is written for a batch of games, with one row each. A live game is a batch of one.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Flags, Floats, Ints, for_each
from ..chance import uniforms
from .advisers import Advice, Adviser
from .belief import BeliefFilter, style_belief
from .integrator import ActionIntegrator, optimal_set
from .tap import NO_ACTION, TAP


@dataclass(frozen=True)
class Decision:
    """The actions chosen, with the reasons."""

    actions: Ints
    legal: Flags
    mdp_actions: Flags
    pomdp_actions: Flags
    candidates: Flags
    met: Flags  # Whether the MDP's set and the POMDP's had an action in common.
    explored: Flags
    values: Floats  # The offline values that ranked the candidates.
    uninformed: Ints  # What the MDP alone would have chosen.


class World(Protocol):
    """The MDP's policy."""

    def look_up(self, states: Any, /) -> Floats:
        """[game, action]: the values with no knowledge of the player."""


class ImplantAgent:
    def __init__(
        self,
        world: World,
        tolerance: float | Floats,
        tap: TAP,
        reader: BeliefFilter,
        adviser: Adviser | None,
        integrator: ActionIntegrator,
        *,
        credited_turns: int = 2,
        explores_safely: bool = False,
    ) -> None:
        """`world` is the MDP's policy, `reader` the POMDP abstract and `adviser` its policy.

        With no adviser, this is the paper's baseline: it keeps a TAP but never uses it.

        An action's online weight is credited with the rewards of `credited_turns` turns, since one
        that prepares for the player pays late. An agent that `explores_safely` tries only the
        actions that it values near its best.
        """
        self.world = world
        self.tolerance = tolerance
        self.tap = tap
        self.reader = reader
        self.adviser = adviser
        self.integrator = integrator
        self.explores_safely = explores_safely
        games = len(tap.counts)
        self._seeds: Ints = np.zeros(games, dtype=np.int64)
        self._turns: Ints = np.zeros(games, dtype=np.int64)
        # [age, game]: the actions that are still to be credited, and what each has earned so far.
        self._pending = np.full((credited_turns, games), NO_ACTION)
        self._earned: Floats = np.zeros((credited_turns, games))

    @property
    def belief(self) -> Floats:
        return style_belief(self.reader.hypotheses(self.tap))

    def begin(self, seeds: ArrayLike, games: ArrayLike | None = None) -> None:
        """Start new games, with a seed each: in the rows `games`, or by default in every row.

        The TAP and the online weights carry over.
        """
        rows = np.arange(len(self._seeds)) if games is None else np.asarray(games, dtype=np.int64)
        self._seeds[rows] = for_each(np.asarray(seeds, dtype=np.int64), len(rows))
        self._turns[rows], self._pending[:, rows], self._earned[:, rows] = 0, NO_ACTION, 0

    def choose(self, states: Any, legal: Flags, turns: Ints | None = None) -> Decision:
        """Decide for `states[game]` and `legal[game, action]`; NO_ACTION where none is legal.

        Exploration is drawn from each game's seed and turn. By default, `observe` counts the turns.
        """
        world_values = self.world.look_up(states)
        near_best = mdp_actions = optimal_set(world_values, legal, self.tolerance)
        advice = Advice(np.zeros_like(legal))
        if self.adviser is not None:
            advice = self.adviser.advise(self.reader.belief_state(self.tap), states, legal)
            near_best = advice.actions
        values = world_values if advice.values is None else advice.values
        candidates, met = self.integrator.combine(mdp_actions, advice.actions)
        draws = uniforms(self._seeds, self._turns if turns is None else turns)
        safe = near_best if self.explores_safely else None
        actions, explored = self.integrator.select(candidates, values, draws, safe)
        np.copyto(self._pending[0], actions, where=actions != NO_ACTION)
        uninformed = self.integrator.best(mdp_actions, world_values)
        return Decision(
            actions,
            legal,
            mdp_actions,
            advice.actions,
            candidates,
            met,
            explored,
            values,
            uninformed,
        )

    def observe(self, player_actions: ArrayLike, contexts: ArrayLike, rewards: ArrayLike) -> None:
        """Learn from a turn: what the player did, in what context, and the team's reward."""
        games = len(self._seeds)
        self.reader.record(self.tap, for_each(player_actions, games), for_each(contexts, games))
        self.reinforce(for_each(np.asarray(rewards, dtype=np.float64), games))
        self._turns += 1

    def reinforce(self, rewards: Floats) -> None:
        """Credit a turn's rewards to the online weights. A game with NaN has none to credit."""
        earned, played = self._earned + rewards, ~np.isnan(rewards)
        self.integrator.reinforce(self._pending[-1], earned[-1])
        np.copyto(self._pending[1:], self._pending[:-1], where=played)
        np.copyto(self._earned[1:], earned[:-1], where=played)
        self._pending[0, played] = NO_ACTION
