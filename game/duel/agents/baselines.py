"""The rivals that keep no profile and raise no alert: their weights are given to them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ai.arrays import Ints
from ai.cdms.matching import EVEN
from ai.cdms.monitor import Monitor
from ai.cdms.profile import best_system
from ai.chance import pick
from game.core.agent import Agent, required
from game.core.env import Feedback
from game.duel.agents.draws import Draws
from game.duel.agents.profiles import feature_shares
from game.duel.agents.systems import DecisionSystems, RivalSetup
from game.duel.env import DuelObservation
from game.duel.model import EQUILIBRIUM, system_names
from game.duel.records.turns import Reading, Reasons

Weights = dict[str, float]


class FixedRival(Agent[DuelObservation, Reasons]):
    """It counts the player's features for the overlay, and never uses them."""

    def __init__(self, system: str, setup: RivalSetup) -> None:
        self._scenario, self._fixed = setup.scenario, [{system: EVEN}] * setup.count
        self._systems, features = DecisionSystems(setup), len(setup.scenario.styles)
        self._monitors = [Monitor(features, alert_below=-np.inf) for _ in range(setup.count)]

    def begin(self, seeds: Ints, fights: Ints) -> None:
        for duel in fights.tolist():
            self._monitors[duel].begin()

    def act(self, observation: DuelObservation) -> Ints:
        actions, weights = np.zeros(len(self._monitors), dtype=np.int64), self._weights()
        for duel, world in self._systems.worlds(observation):
            actions[duel] = self._systems.all[best_system(weights[duel])](world)
        return actions

    def observe(self, feedback: Feedback) -> None:
        for duel in np.flatnonzero(feedback.played).tolist():
            feature = self._scenario.action_styles[feedback.other_actions[duel]]
            self._monitors[duel].watch("", feature, float(feedback.rewards[duel]), ended=False)

    def reasons(self, fights: Ints) -> Sequence[Reasons]:
        weights = self._weights()
        return [self._reasons(self._monitors[duel], weights[duel]) for duel in fights.tolist()]

    def _weights(self) -> Sequence[Weights]:
        """The systems' weights in each duel, for the coming turn."""
        return self._fixed

    def _reasons(self, monitor: Monitor, weights: Weights) -> Reasons:
        features, performance = feature_shares(self._scenario, monitor), float(monitor.performance)
        return Reasons(
            Reading(features, {}, None, None, weights, best_system(weights), performance, belief={})
        )


class EquilibriumRival(FixedRival):
    """Draws each move from the solved strategy, so there is no habit in it to exploit."""

    def __init__(self, setup: RivalSetup) -> None:
        super().__init__(EQUILIBRIUM, setup)
        self._equilibrium = required(setup.model.equilibrium)
        self._draws = Draws(EQUILIBRIUM, setup)
        self._chances = np.zeros((setup.count, len(setup.scenario.actions)))

    def begin(self, seeds: Ints, fights: Ints) -> None:
        super().begin(seeds, fights)
        self._draws.begin(seeds, fights)

    def act(self, observation: DuelObservation) -> Ints:
        duels = np.arange(len(self._chances))
        self._chances = self._equilibrium.stage_game(observation, duels).strategy
        return pick(self._chances, self._draws.of_turn(observation, duels, 1)[0])

    def reasons(self, fights: Ints) -> Sequence[Reasons]:
        rows = zip(super().reasons(fights), self._chances[fights].tolist(), strict=True)
        actions = self._scenario.actions
        return [replace(each, chances=dict(zip(actions, row, strict=True))) for each, row in rows]


class Oracle(FixedRival):
    """Each system's weight is what it earns against the bot's true mix of styles."""

    def __init__(self, setup: RivalSetup) -> None:
        super().__init__("", setup)
        self._names = system_names(setup.scenario)
        self._rates, self._true_style = setup.model.rates, setup.true_style

    def _weights(self) -> list[Weights]:
        rows = ((EVEN + mix @ self._rates).tolist() for mix in self._true_style())
        return [dict(zip(self._names, row, strict=True)) for row in rows]
