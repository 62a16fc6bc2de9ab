"""For the dossier: what the ally's TAP says of a player on a board, and how well it read them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from game.board.agents.partner import PlayerMemory
from game.board.scenario import BoardScenario
from game.core.agent import Memory
from game.core.memory.habits import Habit, class_forecasts, favourite, favourites, telling


def habits(memory: Memory) -> list[Habit]:
    known = PlayerMemory.model_validate(memory.player)
    lately = sum(map(Counter, known.tap.values()), Counter[str]())
    overall = known.lasting_tap
    found = favourites("On a board your favourite is {}", "On a board, next comes {}", overall)
    return found + telling([favourite("On a board you have turned to {}", lately, overall)])


def forecasts(
    scenario: BoardScenario, trace: Sequence[dict[str, Any]]
) -> Iterator[tuple[bool, int]]:
    return class_forecasts(scenario, ((turn["acted_on"], turn["player_action"]) for turn in trace))
