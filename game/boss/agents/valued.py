"""The allies that play by a value network: `implant-plus`, `implant-blind` and `oracle`.

The TAP is the belief state. The best actions with a blank TAP are the MDP's set, those with the
real TAP are the POMDP's, and the Action Integrator picks among them.
"""

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import uniforms
from ai.implant.agent import Decision
from ai.implant.belief import BeliefFilter, Told
from ai.implant.tap import NO_ACTION, TAP
from ai.values.network import Options, ValueNetwork
from game.boss.agents.implant import IntegratingAlly
from game.boss.agents.potential import BOSS_WORTH, Potential
from game.boss.agents.reading import PlayerMemory, Setup, own_seeds, player_model
from game.boss.agents.tap_inputs import TapInputs, lasting_decay
from game.boss.env import BossObservation
from game.boss.records.turns import Source, Use
from game.boss.rules.feature_table import context_count
from game.core.agent import Memory, required
from game.core.env import Feedback
from game.core.seating import names_a_style

POINTS = 1000 / BOSS_WORTH  # Values are shown in thousandths of the boss's health.
_TOLERANCE = 1.0  # Points. An optimal set holds the actions this near to the best.


def action_values(network: ValueNetwork, inputs: Floats, legal: Flags) -> Floats:
    """[fight, ability], in points, and −inf where it is not legal."""
    values, able = np.full(legal.shape, -np.inf), legal.any(axis=1)
    if able.any():
        values[able] = POINTS * network.values(Options(inputs[able, None], legal[able]))
    return values


class _NetworkAlly(IntegratingAlly):
    _source: Source = "network"

    def __init__(self, setup: Setup, belief_filter: BeliefFilter | None = None) -> None:
        scenario, count = setup.scenario, setup.count
        belief_filter = belief_filter or player_model(scenario, setup.model.likelihood)
        super().__init__(scenario, count, belief_filter)
        self._seat, self._potential = setup.seat, Potential(scenario)
        self._seeds = np.zeros(count, dtype=np.int64)
        # For each of the last two turns, the older first: its action, and the potential before it.
        self._actions, self._potentials = np.full((2, count), NO_ACTION), np.zeros((2, count))

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._seeds[fights], self._actions[:, fights] = own_seeds(seeds, self._seat), NO_ACTION

    def _values(self, observation: BossObservation, legal: Flags) -> tuple[Floats, Floats | None]:
        """Those with no knowledge of the partner, and those with it, if it has any."""
        raise NotImplementedError

    def _decide(self, observation: BossObservation, legal: Flags) -> Decision:
        # An action is credited with two turns, since one that prepares for the player pays late.
        potentials = POINTS * self._potential.of(observation.healths)
        earned = np.where(observation.playing, potentials - self._potentials[0], np.nan)
        self._integrator.reinforce(self._actions[0], earned)

        blind, informed = self._values(observation, legal)
        luck = uniforms(self._seeds, observation.turns)
        decision = self._integrator.decide(blind, informed, legal, _TOLERANCE, luck)
        playing = observation.playing
        self._actions = np.where(playing, [self._actions[1], decision.actions], self._actions)
        self._potentials = np.where(playing, [self._potentials[1], potentials], self._potentials)
        return decision


class BlindAlly(_NetworkAlly):
    """Its network was learned with no TAP. It keeps one for the overlay alone."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._network = required(setup.model.blind)

    def _values(self, observation: BossObservation, legal: Flags) -> tuple[Floats, None]:
        return action_values(self._network, observation.inputs.astype(np.float64), legal), None


class PlusAlly(_NetworkAlly):
    _use: Use = "tap"

    def __init__(self, setup: Setup, belief_filter: BeliefFilter | None = None) -> None:
        super().__init__(setup, belief_filter)
        scenario, self._learned = setup.scenario, required(setup.model.plus)
        decay, self._tap_inputs = lasting_decay(self._tap.decay), TapInputs(scenario)
        self._lasting = TAP(len(self._abilities), decay, context_count(scenario), setup.count)

    def observe(self, feedback: Feedback) -> None:
        super().observe(feedback)
        self._lasting.record(self._partner_abilities(feedback), self._contexts)

    def memory(self) -> Memory:
        memory = super().memory()
        return Memory(memory.player | {"lasting_tap": self._named(self._lasting)}, memory.own)

    def recall(self, memory: Memory, fights: Ints) -> None:
        super().recall(memory, fights)
        known = PlayerMemory.model_validate(memory.player)
        # A memory of version 0.1 has only the one TAP.
        self._lasting.counts[fights] = self._counts(known.lasting_tap or known.tap)

    def tap_inputs(self) -> Floats:
        """[fight, input]: what its network is given of the partner."""
        return self._tap_inputs.of(self._tap.counts, self._lasting.counts)

    def _values(self, observation: BossObservation, legal: Flags) -> tuple[Floats, Floats]:
        of_fight, of_tap = observation.inputs, self.tap_inputs()
        both = np.block([[of_fight, np.zeros_like(of_tap)], [of_fight, of_tap]])
        values = action_values(self._learned.network, both, np.vstack([legal, legal]))
        return values[: len(legal)], values[len(legal) :]


class ToldAlly(PlusAlly):
    """Is told a mix of styles, and plays as if it had the TAP that such partners usually leave."""

    _use: Use = "told"

    def __init__(self, setup: Setup, mix: Floats) -> None:
        """`mix` is [style] or [fight, style]."""
        self._told = Told(mix)
        super().__init__(setup, self._told)

    def tap_inputs(self) -> Floats:
        return self._told.hypotheses(self._tap)[:, :-1] @ self._learned.typical_taps


class Oracle(ToldAlly):
    """Is told the bot's true style, and nothing of its other habits."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, setup.true_style())
        self._true_style = setup.true_style

    def begin(self, seeds: Ints, fights: Ints) -> None:
        super().begin(seeds, fights)
        self._told.given = self._true_style()

    def tap_inputs(self) -> Floats:
        return np.where(names_a_style(self._told.given), super().tap_inputs(), 0.0)

    def _decide(self, observation: BossObservation, legal: Flags) -> Decision:
        """It has committed by the time that another bot takes over, and is told only then."""
        decision = super()._decide(observation, legal)
        self._told.given = self._true_style()
        return decision
