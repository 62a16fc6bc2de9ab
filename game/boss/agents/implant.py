"""The IMPLANT allies of the boss fight: what state each is given, and what it is rewarded by."""

import numpy as np

from ai.arrays import Floats, Ints
from ai.implant.advisers import Adviser
from ai.implant.belief import BeliefFilter
from ai.implant.network import NetworkValues
from ai.mdp.action_values import ActionValues
from ai.values.network import Options
from game.ally.implant import ImplantAlly
from game.ally.reasons import Use
from game.boss.agents.partner import (
    AllySetup,
    BossPartner,
    NetworkPartner,
    OraclesPartner,
    player_model,
)
from game.boss.agents.potential import BOSS_WORTH, Potential
from game.boss.agents.tap_inputs import TapInputs
from game.boss.env import BossObservation
from game.boss.scenario import BossScenario
from game.core.agent import required
from game.core.env import Feedback, Seat

POINTS = 1000 / BOSS_WORTH  # A network's values are shown in thousandths of the boss's health.
_TOLERANCE = 1.0  # Points. Its optimal sets hold the actions this near to the best.


class TableAlly(ImplantAlly[BossObservation]):
    """The paper's. Its state is one number, made of `state_features`."""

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
        partner, names = BossPartner(scenario, count, belief_filter), list(scenario.abilities)
        super().__init__(partner, names, scenario.online, world, tolerance, adviser, seat)

    def _choose(self, observation: BossObservation) -> Ints:
        return self._decide(observation.states, observation.legal_abilities)


def implant(setup: AllySetup, name: str, belief_filter: BeliefFilter | None = None) -> TableAlly:
    """`implant`, or `implant-tap`, which adds the POMDP."""
    scenario, model = setup.scenario, setup.model
    return TableAlly(
        scenario,
        setup.count,
        model.pooled,
        model.tolerances[name],
        belief_filter or player_model(scenario, model.likelihood),
        model.stances if name == "implant-tap" else None,
        setup.seat,
    )


class BossAlly(ImplantAlly[BossObservation]):
    """Both of its policies are one value network. Its `use` says which of three allies it is.

    The best actions with a blank TAP are the MDP's set, and those with the real TAP the POMDP's.
    `implant-plus` gives the network the TAP, and `oracle` what it is told of the partner.
    `implant-blind` has an empty `use`, and a network that was learned with no TAP.

    Its state is the fight's `inputs`, and its reward the change in a potential.
    """

    source = "network"

    def __init__(
        self, setup: AllySetup, use: Use = "tap", partner: BossPartner | None = None
    ) -> None:
        scenario, model, names = setup.scenario, setup.model, list(setup.scenario.abilities)
        if use == "told":
            partner = partner or OraclesPartner(setup)
        partner = partner or (NetworkPartner if use else BossPartner).of(setup)
        learned = required(model.plus).network if use else required(model.blind)
        blank = np.zeros((setup.count, TapInputs(scenario).count if use else 0))
        network = NetworkValues(learned, _options, blank, POINTS, _TOLERANCE)
        adviser = network if use else None
        super().__init__(partner, names, scenario.online, network, _TOLERANCE, adviser, setup.seat)
        self.use, self.network = use, network
        self._potential, self._before = Potential(scenario), np.full(setup.count, np.nan)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        super().begin(seeds, fights)
        self._before[fights] = np.nan

    def _rewards(self, feedback: Feedback) -> float:
        """None yet: the change in the potential shows only in the next observation."""
        return np.nan

    def _choose(self, observation: BossObservation) -> Ints:
        playing, now = observation.playing, POINTS * self._potential.of(observation.healths)
        self.implant.reinforce(np.where(playing, now - self._before, np.nan))
        np.copyto(self._before, now, where=playing)
        return self._decide(observation, observation.legal_abilities, observation.turns)


def _options(observation: BossObservation, of_tap: Floats) -> Options:
    return Options(np.hstack([observation.inputs, of_tap])[:, None], observation.legal_abilities)
