"""For the dossier: what a boss fight shows of the player, and how well the ally forecast them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from game.boss.scenario import BossScenario
from game.core.agent import Memory
from game.core.memory.habits import Evidence, Habit, class_forecasts
from game.storage.counts import Counts, Occurrence, in_sequence


def observations(scenario: BossScenario, trace: Sequence[dict[str, Any]]) -> Iterator[Occurrence]:
    return in_sequence(turn["player_action"] for turn in trace)


def habits(counts: Counts, memory: Memory) -> Iterator[Habit | None]:
    seen = Evidence("boss", counts)
    yield from seen.favourites("Against a boss you use {} most", "Against a boss you also use {}")
    yield from seen.sequences("Against a boss you open with {}", "Against a boss, after {} you {}")


def forecasts(
    scenario: BossScenario, trace: Sequence[dict[str, Any]]
) -> Iterator[tuple[bool, int]]:
    turns = ((before["belief"], turn["player_action"]) for before, turn in pairwise(trace))
    return class_forecasts(scenario, turns)
