"""All that build_model learns for a board fight, and its stored form."""

from dataclasses import dataclass

import numpy as np

from ai.arrays import Floats
from ai.values.network import Options, ValueNetwork
from game.board.agents.partner import TAP_INPUTS, with_tap_inputs
from game.board.env import AfterStates
from game.board.rules.afterstates import INPUTS
from game.board.rules.turn import RULES_VERSION
from game.board.scenario import BoardScenario
from game.core.agent import AgentSetup
from game.core.models.fingerprints import fingerprint, mechanics
from game.core.rules.engine import NONE
from game.storage.model_file import Arrays

POINTS = 8.0  # Of potential, to one unit of a network's output.
_IGNORED = (
    *("version", "name", "about", "look", "online", "difficulties", "tap_decay"),
    *("carries", "knows", "from_duels", "own_abilities", "own_relics"),
)


@dataclass(frozen=True)
class BoardModel:
    plus: ValueNetwork  # Of an after-state and the TAP.
    blind: ValueNetwork  # Learned in the same way, with a TAP that stayed blank.

    def to_arrays(self) -> Arrays:
        return self.plus.to_arrays("plus") | self.blind.to_arrays("blind")

    @classmethod
    def from_arrays(cls, scenario: BoardScenario, arrays: Arrays) -> "BoardModel":
        shape = INPUTS + TAP_INPUTS, 1
        return cls(*(ValueNetwork.from_arrays(arrays, name, *shape) for name in ("plus", "blind")))


AllySetup = AgentSetup[BoardScenario, BoardModel]


def network_options(after_states: AfterStates, evidence: Floats) -> Options:
    """One option for each place and ability, in that order."""
    flat = len(evidence), -1
    legal, forecasts = after_states.actions != NONE, after_states.forecasts / POINTS
    inputs = with_tap_inputs(after_states, evidence)
    return Options(inputs, np.reshape(legal, flat), np.reshape(forecasts, flat))


def fingerprints(scenario: BoardScenario) -> list[str]:
    parts = scenario, scenario.abilities, scenario.relics
    return [fingerprint([RULES_VERSION, *(mechanics(part, _IGNORED) for part in parts)])]
