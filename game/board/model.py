"""All that build_model learns for a board fight, and its stored form."""

from dataclasses import dataclass

from ai.values.network import ValueNetwork
from game.board.rules.features import FEATURES
from game.board.rules.turn import RULES_VERSION
from game.board.scenario import BoardScenario
from game.core.agent import AgentSetup
from game.core.models.fingerprints import fingerprint, mechanics
from game.storage.model_file import Arrays

POINTS = 8.0  # Of potential, to one unit of a network's output.
_IGNORED = (
    *("version", "name", "about", "look", "online", "difficulties", "tap_decay"),
    *("carries", "knows", "from_duels", "own_abilities", "own_relics", "equipment", "wounds"),
)


@dataclass(frozen=True)
class BoardModel:
    values: ValueNetwork  # Of the board at the end of a turn, beside any player.

    def to_arrays(self) -> Arrays:
        return self.values.to_arrays("values")

    @classmethod
    def from_arrays(cls, scenario: BoardScenario, arrays: Arrays) -> "BoardModel":
        return cls(ValueNetwork.from_arrays(arrays, "values", FEATURES, 1))


AllySetup = AgentSetup[BoardScenario, BoardModel]


def fingerprints(scenario: BoardScenario) -> list[str]:
    parts = scenario, scenario.abilities, scenario.relics
    return [fingerprint([RULES_VERSION, *(mechanics(part, _IGNORED) for part in parts)])]
