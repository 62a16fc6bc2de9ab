"""For the dossier: what the ally's TAP says of a player, and how well its belief foretold them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from game.boss.agents.partner import PlayerMemory, TapCounts, invited_in
from game.boss.scenario import BossScenario
from game.core.agent import Memory
from game.core.memory.habits import Habit, class_forecasts, favourite, favourites, telling


def habits(memory: Memory) -> list[Habit]:
    known = PlayerMemory.model_validate(memory.player)
    lasting = _by_invitation(known.lasting_tap)
    overall = sum(lasting.values(), Counter[str]())
    lately = sum(_by_invitation(known.tap).values(), Counter[str]())
    found = favourites("Your favourite is {}", "Next comes {}", overall)
    found += telling([favourite("Lately you have turned to {}", lately, overall)])
    free = lasting.pop(None, Counter())
    found += telling([favourite("With no combo open, you use {}", free, overall)], least_gain=0.1)
    answers = (
        favourite(f"With a {style} combo open, you use {{}}", counts)
        for style, counts in lasting.items()
    )
    return found + telling(answers, least_gain=0)


def forecasts(
    scenario: BossScenario, trace: Sequence[dict[str, Any]]
) -> Iterator[tuple[bool, int]]:
    turns = ((before["belief"], turn["player_action"]) for before, turn in pairwise(trace))
    return class_forecasts(scenario, turns)


def _by_invitation(tap: TapCounts) -> dict[str | None, Counter[str]]:
    merged: dict[str | None, Counter[str]] = defaultdict(Counter)
    for context, counts in tap.items():
        merged[invited_in(context)].update(counts)
    return merged
