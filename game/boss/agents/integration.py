"""What every IMPLANT ally does with its Action Integrator, in a boss fight or on a board."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from pydantic import Field

from ai.arrays import Flags, Floats, Ints
from ai.implant.agent import Decision
from ai.implant.integrator import ActionIntegrator, IntegratorSettings, optimal_set
from ai.implant.tap import NO_ACTION
from game.boss.records.turns import Plan, Source
from game.core.agent import by_name, in_order
from game.storage.json_text import Number, Stored

_USUAL_EPSILON = IntegratorSettings().epsilon


class IntegratorMemory(Stored):
    online_weights: dict[str, Number] = Field(default_factory=dict)
    reference: Number = 0.0
    # Only in a run saved as version 1: its turns so far were explored among all candidates.
    free_turns: int = 0


class NamedIntegrator(ActionIntegrator):
    """It knows its actions' names, for a memory and for the screen."""

    def __init__(self, names: Sequence[str], online: Any, count: int) -> None:
        """`online` is that section of a scenario."""
        settings = IntegratorSettings(online.epsilon, online.step_size, online.weight_limit)
        super().__init__(len(names), settings, count)
        self._names, self._free_turns = names, 0

    def decide(
        self, blind: Floats, informed: Floats | None, legal: Flags, tolerance: float, luck: Floats
    ) -> Decision:
        """From action values with a blank TAP and, unless the ally is blind, with the real one.

        Where the sets do not meet, the MDP's holds actions that the ally knows to be poor beside
        this player. So up to the usual ε, it explores only among the candidates that it values
        near its best. Whatever an experiment adds to ε is spent among all of them.
        """
        mdp_actions, pomdp_actions = optimal_set(blind, legal, tolerance), np.zeros_like(legal)
        if informed is not None:
            pomdp_actions = optimal_set(informed, legal, tolerance)
        values = blind if informed is None else informed
        candidates, met = self.combine(mdp_actions, pomdp_actions)
        is_free = (luck[:, None] >= _USUAL_EPSILON) | (self._free_turns > 0)
        self._free_turns -= 1
        offered = candidates & (optimal_set(values, legal, tolerance) | is_free)
        greedy = self.best(candidates, values)
        tried, explored = self.select(offered, values, luck)
        explored &= tried != greedy
        actions = np.where(explored, tried, greedy)
        uninformed = self.best(mdp_actions, blind)
        return Decision(
            actions, mdp_actions, pomdp_actions, candidates, met, explored, values, uninformed
        )

    def plan(self, decision: Decision, legal: Flags, fight: int, source: Source) -> Plan:
        def name(actions: Ints) -> str:
            return "wait" if actions[fight] == NO_ACTION else self._names[actions[fight]]

        def names(chosen: Flags) -> tuple[str, ...]:
            return tuple(compress(self._names, chosen[fight].tolist()))

        values = zip(self._names, decision.values[fight].tolist(), strict=True)
        return Plan(
            name(decision.actions),
            mdp_actions=names(decision.mdp_actions),
            pomdp_actions=names(decision.pomdp_actions),
            candidates=names(decision.candidates),
            met=bool(decision.met[fight]),
            explored=bool(decision.explored[fight]),
            uninformed=name(decision.uninformed),
            values=dict(compress(values, legal[fight].tolist())),
            online_weights=dict(zip(self._names, self.weights[fight].tolist(), strict=True)),
            source=source,
        )

    def stored(self) -> dict[str, Any]:
        weights = by_name(self._names, self.weights[0])
        return {"online_weights": weights, "reference": float(self.reference[0])}

    def restore(self, stored: object, fights: Ints) -> None:
        known = IntegratorMemory.model_validate(stored)
        self.weights[fights] = in_order(self._names, known.online_weights)
        self.reference[fights], self._free_turns = known.reference, known.free_turns
