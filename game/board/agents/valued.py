"""The allies that play by a value network: `implant-plus`, `implant-blind` and `oracle`.

An ability's value is that of its best after-state. The best abilities with a blank TAP are the
MDP's set, those with the real TAP are the POMDP's, and the Action Integrator picks among them.
"""

import numpy as np

from ai.arrays import Floats, Ints
from ai.chance import uniforms
from ai.implant.agent import Decision
from ai.implant.tap import NO_ACTION
from ai.values.network import ValueNetwork
from game.board.agents.reading import ReadingAlly, Setup
from game.board.env import AfterStates, BoardObservation
from game.board.model import POINTS, network_options
from game.boss.agents.integration import NamedIntegrator
from game.boss.records.turns import Plan, Use
from game.core.agent import Memory
from game.core.env import Feedback
from game.core.seating import names_a_style

_TOLERANCE = 0.2  # Points. An optimal set holds the abilities this near to the best.
_TOLD = 4.0  # Being told a style counts as having seen this many actions.


class _NetworkAlly(ReadingAlly):
    def __init__(self, setup: Setup, network: ValueNetwork) -> None:
        super().__init__(setup)
        self._network, names = network, ("wait", *setup.scenario.ally.abilities)
        self._integrator = NamedIntegrator(names, setup.scenario.online, setup.count)
        self._last: Decision | None = None

    def act(self, observation: BoardObservation) -> Ints:
        options, evidence = observation.after_states, self._evidence()
        by_place = self._values(options, np.zeros_like(evidence))
        blind, informed = by_place.max(axis=1), None
        if self._use:
            by_place = self._values(options, evidence)
            informed = by_place.max(axis=1)
        luck = uniforms(self._seeds, observation.turns)
        self._last = self._integrator.decide(blind, informed, np.isfinite(blind), _TOLERANCE, luck)
        fights, chosen = np.arange(len(luck)), self._last.actions
        return options.actions[fights, by_place[fights, :, chosen].argmax(axis=1), chosen]

    def observe(self, feedback: Feedback) -> None:
        super().observe(feedback)
        if self._last:
            rewards = np.where(feedback.played, feedback.rewards / POINTS, np.nan)
            self._integrator.reinforce(self._last.actions, rewards)

    def memory(self) -> Memory:
        return Memory(super().memory().player, self._integrator.stored())

    def recall(self, memory: Memory, fights: Ints) -> None:
        super().recall(memory, fights)
        self._integrator.restore(memory.own, fights)

    def _values(self, options: AfterStates, evidence: Floats) -> Floats:
        """[fight, place, ability], in points."""
        values = self._network.values(network_options(options, evidence))
        return POINTS * values.reshape(options.actions.shape)

    def _plan(self, fight: int) -> Plan | None:
        if (decision := self._last) is None or decision.actions[fight] == NO_ACTION:
            return None
        return self._integrator.plan(decision, np.isfinite(decision.values), fight, "network")


class BlindAlly(_NetworkAlly):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, setup.model.blind)


class PlusAlly(_NetworkAlly):
    _use: Use = "tap"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, setup.model.plus)


class Oracle(PlusAlly):
    """Is told the bot's style, or else the class of the player's weapon."""

    _use: Use = "told"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._true_style = setup.true_style

    def _evidence(self) -> Floats:
        mixes = self._true_style()
        return np.where(names_a_style(mixes), _TOLD * mixes, 0.0)
