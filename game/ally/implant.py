"""`ai.ImplantAgent` as an ally. Every IMPLANT ally of every fight is one of these.

A mode gives it a `Partner` (the POMDP abstract), and says in `_choose` what the state is (the MDP
abstract).
"""

from collections.abc import Sequence
from itertools import compress
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from ai.arrays import Flags, Floats, Ints
from ai.implant.advisers import Adviser
from ai.implant.agent import Decision, ImplantAgent, World
from ai.implant.integrator import ActionIntegrator, IntegratorSettings
from ai.implant.tap import NO_ACTION
from game.ally.partner import Partner
from game.ally.reading import ReadingAlly
from game.ally.reasons import Plan, Source
from game.core.agent import Memory, by_name, in_order
from game.core.env import Feedback, Obs, Seat
from game.storage.json_text import Number, Stored


class IntegratorMemory(Stored):
    online_weights: dict[str, Number] = Field(default_factory=dict)
    reference: Number = 0.0


class ImplantAlly(ReadingAlly[Obs]):
    source: ClassVar[Source] = "tables"
    credited_turns: ClassVar[int] = 2

    def __init__(
        self,
        partner: Partner[Obs],
        actions: Sequence[str],
        online: Any,
        world: World,
        tolerance: float | Floats,
        adviser: Adviser | None,
        seat: Seat = Seat.AGENT,
    ) -> None:
        """`online` is the scenario's `online` section, which holds the integrator's settings."""
        super().__init__(partner, seat)
        self.use = "" if adviser is None else "tap"
        settings = IntegratorSettings(online.epsilon, online.step_size, online.weight_limit)
        integrator = ActionIntegrator(len(actions), settings, len(self._seeds))
        parts = world, tolerance, partner.tap, partner, adviser, integrator
        self.implant = ImplantAgent(
            *parts, credited_turns=self.credited_turns, explores_safely=self.source != "tables"
        )
        self._actions = actions
        self._decision: Decision | None = None

    def begin(self, seeds: Ints, fights: Ints) -> None:
        super().begin(seeds, fights)
        self.implant.begin(self._seeds[fights], fights)

    def observe(self, feedback: Feedback) -> None:
        # NaN keeps a finished fight's ally from learning while the rest of its batch plays on.
        rewards = np.where(feedback.played, self._rewards(feedback), np.nan)
        self.implant.observe(*self.partner.noticed(feedback), rewards)

    def memory(self) -> Memory:
        integrator = self.implant.integrator
        weights, reference = by_name(self._actions, integrator.weights[0]), integrator.reference[0]
        return Memory(
            self.partner.memory(), {"online_weights": weights, "reference": float(reference)}
        )

    def recall(self, memory: Memory, fights: Ints) -> None:
        super().recall(memory, fights)
        known, integrator = IntegratorMemory.model_validate(memory.own), self.implant.integrator
        integrator.weights[fights] = in_order(self._actions, known.online_weights)
        integrator.reference[fights] = known.reference

    def _rewards(self, feedback: Feedback) -> Floats | float:
        """The rewards that the online weights learn from."""
        return feedback.rewards

    def _decide(self, states: Any, legal: Flags, turns: Ints | None = None) -> Ints:
        self._decision = self.implant.choose(states, legal, turns)
        return self._decision.actions

    def _plans(self, fights: Ints) -> Sequence[Plan | None]:
        if self._decision is None:
            return super()._plans(fights)
        return [self._plan(self._decision, fight) for fight in fights.tolist()]

    def _plan(self, decision: Decision, fight: int) -> Plan | None:
        def name(actions: Ints) -> str:
            return "wait" if actions[fight] == NO_ACTION else self._actions[actions[fight]]

        def names(chosen: Flags) -> tuple[str, ...]:
            return tuple(compress(self._actions, chosen[fight].tolist()))

        values = zip(self._actions, decision.values[fight].tolist(), strict=True)
        weights = self.implant.integrator.weights[fight].tolist()
        return Plan(
            name(decision.actions),
            mdp_actions=names(decision.mdp_actions),
            pomdp_actions=names(decision.pomdp_actions),
            candidates=names(decision.candidates),
            met=bool(decision.met[fight]),
            explored=bool(decision.explored[fight]),
            uninformed=name(decision.uninformed),
            values=dict(compress(values, decision.legal[fight].tolist())),
            online_weights=dict(zip(self._actions, weights, strict=True)),
            source=self.source,
        )
