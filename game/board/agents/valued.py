"""The allies that play by a value network: `implant-plus`, `implant-blind` and `oracle`.

An ability's value is that of its best after-state. The best abilities with a blank TAP are the
MDP's set, those with the real TAP are the POMDP's, and the Action Integrator picks among them.
"""

from itertools import compress

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import uniforms
from ai.implant.agent import Decision
from ai.implant.integrator import ActionIntegrator, IntegratorSettings, optimal_set
from ai.implant.tap import NO_ACTION
from ai.values.network import ValueNetwork
from game.board.agents.reading import ReadingAlly, Setup
from game.board.env import AfterStates, BoardObservation
from game.board.model import POINTS, network_options
from game.boss.agents.implant import IntegratorMemory
from game.boss.records.turns import Plan, Use
from game.core.agent import Memory, by_name, in_order
from game.core.env import Feedback

_TOLERANCE = 0.2  # Points. An optimal set holds the abilities this near to the best.
_TOLD = 4.0  # Being told a style counts as having seen this many actions.


class _NetworkAlly(ReadingAlly):
    def __init__(self, setup: Setup, network: ValueNetwork) -> None:
        super().__init__(setup)
        online, self._network = setup.scenario.online, network
        self._names = ("wait", *setup.scenario.ally.abilities)
        settings = IntegratorSettings(online.epsilon, online.step_size, online.weight_limit)
        self._integrator = ActionIntegrator(len(self._names), settings, setup.count)
        self._last: Decision | None = None

    def act(self, observation: BoardObservation) -> Ints:
        options, evidence = observation.after_states, self._evidence()
        by_place = blind = self._values(options, np.zeros_like(evidence))
        if self._use:
            by_place = self._values(options, evidence)
        luck = uniforms(self._seeds, observation.turns)
        self._last = self._decide(blind.max(axis=1), by_place.max(axis=1), luck)
        fights, chosen = np.arange(len(luck)), self._last.actions
        return options.actions[fights, by_place[fights, :, chosen].argmax(axis=1), chosen]

    def observe(self, feedback: Feedback) -> None:
        super().observe(feedback)
        if self._last:
            rewards = np.where(feedback.played, feedback.rewards / POINTS, np.nan)
            self._integrator.reinforce(self._last.actions, rewards)

    def memory(self) -> Memory:
        weights, reference = self._integrator.weights[0], self._integrator.reference[0]
        own = {"online_weights": by_name(self._names, weights), "reference": float(reference)}
        return Memory(super().memory().player, own)

    def recall(self, memory: Memory, fights: Ints) -> None:
        super().recall(memory, fights)
        known = IntegratorMemory.model_validate(memory.own)
        self._integrator.weights[fights] = in_order(self._names, known.online_weights)
        self._integrator.reference[fights] = known.reference

    def _values(self, options: AfterStates, evidence: Floats) -> Floats:
        """[fight, place, ability], in points."""
        values = self._network.values(network_options(options, evidence))
        return POINTS * values.reshape(options.actions.shape)

    def _decide(self, blind: Floats, informed: Floats, luck: Floats) -> Decision:
        legal, integrator = np.isfinite(blind), self._integrator
        mdp_actions = optimal_set(blind, legal, _TOLERANCE)
        pomdp_actions = optimal_set(informed, legal & bool(self._use), _TOLERANCE)
        candidates, met = integrator.combine(mdp_actions, pomdp_actions)
        actions, explored = integrator.select(candidates, informed, luck)
        uninformed = integrator.best(mdp_actions, blind)
        return Decision(
            actions, mdp_actions, pomdp_actions, candidates, met, explored, informed, uninformed
        )

    def _plan(self, fight: int) -> Plan | None:
        if (decision := self._last) is None or decision.actions[fight] == NO_ACTION:
            return None

        def names(chosen: Flags) -> tuple[str, ...]:
            return tuple(compress(self._names, chosen[fight].tolist()))

        values = zip(self._names, decision.values[fight].tolist(), strict=True)
        weights = self._integrator.weights[fight].tolist()
        return Plan(
            self._names[decision.actions[fight]],
            mdp_actions=names(decision.mdp_actions),
            pomdp_actions=names(decision.pomdp_actions),
            candidates=names(decision.candidates),
            met=bool(decision.met[fight]),
            explored=bool(decision.explored[fight]),
            uninformed=self._names[decision.uninformed[fight]],
            values={name: round(value, 3) for name, value in values if value > -np.inf},
            online_weights=dict(zip(self._names, weights, strict=True)),
        )


class BlindAlly(_NetworkAlly):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, setup.model.blind)


class PlusAlly(_NetworkAlly):
    _use: Use = "tap"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, setup.model.plus)


class Oracle(PlusAlly):
    """Is told the bot's style, if it has one."""

    _use: Use = "told"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._true_style = setup.true_style

    def _evidence(self) -> Floats:
        return _TOLD * self._true_style()
