"""The POMDP's policies: ways to turn a belief into the set of actions that it calls for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..mdp.action_values import ActionValues
from .belief import style_belief
from .integrator import optimal_set
from .pomdp import POMDPSolution, solve_pomdp


class Advice(NamedTuple):
    actions: Flags
    values: Floats | None = None  # To rank the candidates by, in place of the MDP's values.


class Adviser(Protocol):
    def advise(self, belief_state: Floats, states: Any, legal: Flags, /) -> Advice: ...


def all_stances(actions: int) -> Flags:
    """[stance, action]: the POMDP's own actions, each of which is a set of the game's actions.

    They are the set of all actions, each action alone, and all but any one or two.
    """
    single = np.eye(actions, dtype=bool)
    pairs = [first | second for first, second in combinations(single, 2)]
    return np.array([np.ones(actions, dtype=bool), *single, *~single, *(~pair for pair in pairs)])


@dataclass(frozen=True)
class StancePolicy:
    """The paper's POMDP: its states are styles, and it sees nothing of the world."""

    stances: Flags  # [stance, action]
    solution: POMDPSolution

    @classmethod
    def solve(
        cls, stances: Flags, rewards: Floats, sightings: Floats, drift: float, discount: float
    ) -> "StancePolicy":
        """From measured `rewards[style, stance]` and counted `sightings[stance, style, seen]`.

        `drift` is the chance on each turn that the player takes up a style at random.
        """
        styles = len(rewards)
        change = (1 - drift) * np.eye(styles) + drift / styles
        transitions = np.broadcast_to(change, (len(stances), styles, styles))
        observations = (sightings + 1) / (sightings + 1).sum(axis=2, keepdims=True)
        start = np.full(styles, 1 / styles)
        solution = solve_pomdp(transitions, observations, rewards, discount, start, points=60)
        return cls(stances, solution)

    def advise(self, hypotheses: Floats, states: Ints, legal: Flags) -> Advice:
        return Advice(self.stances[self.solution.actions_for(style_belief(hypotheses))] & legal)


@dataclass(frozen=True)
class HeldStances:
    """One fixed stance for each agent of a batch, to measure what stances earn."""

    stances: Flags

    def advise(self, hypotheses: Floats, states: Ints, legal: Flags) -> Advice:
        return Advice(self.stances & legal)


@dataclass(frozen=True)
class StyleValues:
    """One world model for each style, weighted by the belief (the QMDP approximation)."""

    models: Sequence[ActionValues]  # The last is for a player with no style.
    tolerance: float | Floats

    def advise(self, hypotheses: Floats, states: Ints, legal: Flags) -> Advice:
        tables = [model.look_up(states) for model in self.models]
        if any(table.min(initial=0) == -np.inf for table in tables):
            tables, tried = _without_gaps(np.array(tables))
            values = np.where(tried, 0.0, -np.inf)
        else:
            values = np.zeros(legal.shape)
        for style, table in enumerate(tables):
            values += hypotheses[:, style, None] * table
        return Advice(optimal_set(values, legal, self.tolerance), values)


def _without_gaps(tables: Floats) -> tuple[list[Floats], Flags]:
    """Fill in the actions that a model never tried, and flag those that some model did.

    An untried action is worth −inf, which would let the least likely style veto it. It takes the
    last model's value instead or, failing that, the lowest that any model gives it.
    """
    tried = tables > -np.inf
    lowest = np.where(tried.any(axis=0), np.where(tried, tables, np.inf).min(axis=0), 0.0)
    usual = np.where(tried[-1], tables[-1], lowest)
    return list(np.where(tried, tables, usual)), np.asarray(tried.any(axis=0))
