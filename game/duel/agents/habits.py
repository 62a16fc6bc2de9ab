"""For the dossier: what the rival's count tables say of a player, and how well it forecast them."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.core.agent import Memory
from game.core.memory.habits import Habit, favourite, telling
from game.duel.agents.forecasts import START
from game.duel.agents.memory import RivalMemory
from game.duel.scenario import DuelScenario

_LONGER_GAIN = 0.2  # What a second move of context must add to the share, to be worth its words.


def habits(memory: Memory) -> list[Habit]:
    known = RivalMemory.of(memory)
    tables = {context: rates.get("long", {}) for context, rates in known.habits.items()}
    always, found = tables.get("always", {}), []
    for context, counts in tables.items():
        if (words := _words(context)) and (habit := favourite(words, counts, always)):
            kind, _, cue = context.partition(": ")
            shorter = tables.get(f"last 1: {cue.rpartition(' ')[2]}", {})
            if kind != "last 2" or telling([favourite(words, counts, shorter)], _LONGER_GAIN):
                found.append(habit)
    overall = (
        favourite("In short duels your favourite class is {}", known.classes),
        favourite("Your favourite is {}", always),
    )
    return [*filter(None, overall), *_varied(telling(found))]


def forecasts(
    scenario: DuelScenario, trace: Sequence[dict[str, Any]]
) -> Iterator[tuple[bool, int]]:
    """Whether each move was the one that it thought likeliest, and how many were possible.

    The open rival forecasts only a class.
    """
    for turn in trace:
        if forecast := turn["forecast"]:
            possible = sum(chance > 0 for chance in forecast.values())
            yield max(forecast, key=forecast.__getitem__) == turn["player_action"], possible
        elif expected := turn.get("expected"):
            yield scenario.actions[turn["player_action"]].style == expected, len(scenario.styles)


def _words(context: str) -> str | None:
    """None for a context that takes too long to say."""
    kind, _, cue = context.partition(": ")
    if kind == "last 1":
        return "You open with {}" if cue == START else f"After {cue} you {{}}"
    if not cue or START in cue.split():
        return None
    return {
        "last 2": f"After {cue.replace(' ', ', then ')}, you {{}}",
        "rival": f"After it uses {cue}, you {{}}",
        "distance": f"At {cue} range you {{}}",
        "statuses": f"When {cue.replace(' ', ' and ')}, you {{}}",
    }.get(kind)


def _varied(habits: Sequence[Habit]) -> list[Habit]:
    """One for each move, since several contexts often describe the same occasions."""
    best: dict[str, Habit] = {}
    for habit in habits:
        best.setdefault(habit.move, habit)
    return list(best.values())
