"""The paper's allies, which are `ai.ImplantAgent` in a boss fight, and what all IMPLANTs share."""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.implant.advisers import Adviser
from ai.implant.agent import Decision, ImplantAgent
from ai.implant.belief import BeliefFilter
from ai.mdp.action_values import ActionValues
from game.boss.agents.integration import NamedIntegrator
from game.boss.agents.reading import ReadingAlly, Setup, own_seeds, player_model
from game.boss.env import BossObservation
from game.boss.records.turns import Plan, Reasons, Source
from game.boss.scenario import BossScenario
from game.core.agent import Memory
from game.core.env import Feedback, Seat


class IntegratingAlly(ReadingAlly):
    """Chooses through an Action Integrator, and gives its working as its reasons."""

    _source: Source = "tables"

    def __init__(self, scenario: BossScenario, count: int, belief_filter: BeliefFilter) -> None:
        super().__init__(scenario, count, belief_filter)
        self._integrator = NamedIntegrator(self._abilities, scenario.online, count)
        self._last: tuple[Decision, Flags] | None = None  # With the actions that were legal.

    def reasons(self, fights: Ints) -> Sequence[Reasons]:
        return list(map(Reasons, self._readings(fights), map(self._plan, fights.tolist())))

    def memory(self) -> Memory:
        return Memory(super().memory().player, self._integrator.stored())

    def recall(self, memory: Memory, fights: Ints) -> None:
        super().recall(memory, fights)
        self._integrator.restore(memory.own, fights)

    def _decide(self, observation: BossObservation, legal: Flags) -> Decision:
        raise NotImplementedError

    def _choose(self, observation: BossObservation, legal: Flags) -> Ints:
        decision = self._decide(observation, legal)
        self._last = decision, legal
        return decision.actions

    def _plan(self, fight: int) -> Plan | None:
        return self._integrator.plan(*self._last, fight, self._source) if self._last else None


class ImplantAlly(IntegratingAlly):
    def __init__(
        self,
        scenario: BossScenario,
        count: int,
        world: ActionValues,
        tolerance: float | Floats,
        belief_filter: BeliefFilter,
        adviser: Adviser | None,
        seat: Seat = Seat.AGENT,
    ) -> None:
        super().__init__(scenario, count, belief_filter)
        self._seat, self._use = seat, "" if adviser is None else "tap"
        self._implant = ImplantAgent(
            world, tolerance, self._tap, belief_filter, adviser, self._integrator
        )

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._implant.begin(own_seeds(seeds, self._seat), fights)

    def observe(self, feedback: Feedback) -> None:
        # NaN keeps a finished fight's ally from learning while the rest of its batch plays on.
        rewards = np.where(feedback.played, feedback.rewards, np.nan)
        self._implant.observe(self._partner_abilities(feedback), self._contexts, rewards)

    def _decide(self, observation: BossObservation, legal: Flags) -> Decision:
        return self._implant.choose(observation.states, legal)


def implant(setup: Setup, name: str, belief_filter: BeliefFilter | None = None) -> ImplantAlly:
    """`implant`, or `implant-tap`, which adds the POMDP."""
    scenario, model = setup.scenario, setup.model
    return ImplantAlly(
        scenario,
        setup.count,
        model.pooled,
        model.tolerances[name],
        belief_filter or player_model(scenario, model.likelihood),
        model.stances if name == "implant-tap" else None,
        setup.seat,
    )
