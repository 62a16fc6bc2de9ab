"""The IMPLANT allies of a board: `implant-plus`, `implant-blind` and `oracle`."""

import numpy as np

from ai.arrays import Floats, Ints
from ai.implant.agent import Decision
from ai.implant.network import NetworkValues
from ai.implant.tap import NO_ACTION
from game.ally.implant import NetworkAlly
from game.ally.reasons import Plan, Use
from game.board.agents.partner import partner_of
from game.board.env import BoardObservation
from game.board.model import POINTS, AllySetup, network_options
from game.core.env import Feedback
from game.core.rules.engine import NONE

_TOLERANCE = 0.2  # Points. An optimal set holds the abilities this near to the best.


class BoardAlly(NetworkAlly[BoardObservation]):
    """Its states are after-states. It picks an ability, and uses it from the best tile for that."""

    credited_turns = 1  # The player acts second, so a set-up pays on the same turn.

    def __init__(self, setup: AllySetup, use: Use = "tap") -> None:
        names = "wait", *setup.scenario.ally.abilities
        learned = setup.model.plus if use else setup.model.blind
        blank = np.zeros((setup.count, len(setup.scenario.styles)))
        network = NetworkValues(learned, network_options, blank, len(names), POINTS, _TOLERANCE)
        super().__init__(setup, use, partner_of(setup, use), names, network)

    def _rewards(self, feedback: Feedback) -> Floats:
        return feedback.rewards / POINTS

    def _choose(self, observation: BoardObservation) -> Ints:
        options = observation.after_states
        chosen = self._decide(options, (options.actions != NONE).any(axis=1), observation.turns)
        return options.actions[np.arange(len(chosen)), self.network.best_ways(chosen), chosen]

    def _plan(self, decision: Decision, fight: int) -> Plan | None:
        return None if decision.actions[fight] == NO_ACTION else super()._plan(decision, fight)
