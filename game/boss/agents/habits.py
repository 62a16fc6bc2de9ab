"""For the dossier: what the ally's TAP says of a player, and how well its belief foretold them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from game.boss.agents.reading import PlayerMemory, TapCounts, invited_in
from game.boss.scenario import BossScenario
from game.core.agent import Memory
from game.core.habits import Habit, favourite, telling


def habits(memory: Memory) -> list[Habit]:
    known = PlayerMemory.model_validate(memory.player)
    lasting = _by_invitation(known.lasting_tap or known.tap)
    overall = sum(lasting.values(), Counter[str]())
    lately = sum(_by_invitation(known.tap).values(), Counter[str]())
    found = [favourite("Your favourite is {}", overall)]
    for move, count in overall.most_common(2)[1:] if found[0] else ():
        total = overall.total()
        found += telling([Habit(f"Next comes {move}", move, count / total, total, usual=0)], 0.15)
    found += telling([favourite("Lately you have turned to {}", lately, overall)])
    free = lasting.pop(None, Counter())
    found += telling([favourite("With no combo open, you use {}", free, overall)], least_gain=0.1)
    answers = (
        favourite(f"With a {style} combo open, you use {{}}", counts)
        for style, counts in lasting.items()
    )
    return [habit for habit in found if habit] + telling(answers, least_gain=0)


def forecasts(
    scenario: BossScenario, trace: Sequence[dict[str, Any]]
) -> Iterator[tuple[bool, int]]:
    """Whether each ability was of the class that the ally believed in most just before it."""
    for before, turn in pairwise(trace):
        belief, ability = before["belief"], scenario.abilities.get(turn["player_action"])
        if ability and ability.style and len(set(belief.values())) > 1:
            yield max(belief, key=belief.__getitem__) == ability.style, len(belief)


def _by_invitation(tap: TapCounts) -> dict[str | None, Counter[str]]:
    merged: dict[str | None, Counter[str]] = defaultdict(Counter)
    for context, counts in tap.items():
        merged[invited_in(context)].update(counts)
    return merged
