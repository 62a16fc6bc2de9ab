"""For the dossier: what a duel shows of the player, and how well the rival forecast them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from game.core.agent import Memory
from game.core.memory.habits import NO, Evidence, Habit, Heading, yes_if
from game.duel.scenario import DuelScenario
from game.storage.counts import Counts, Occurrence, in_sequence

# By context: the share of turns that divides two temperaments, an icon, and the words for each.
_TEMPERAMENTS = {
    "repeats": (
        0.4,
        "strike",
        "Stubborn. You play the same class again",
        "Fickle. You change class",
    ),
    "is stung": (
        0.5,
        "guard",
        "Jumpy. When hurt, you change class",
        "Unshaken. When hurt, you keep to a class",
    ),
}


def observations(scenario: DuelScenario, trace: Sequence[dict[str, Any]]) -> Iterator[Occurrence]:
    yield from in_sequence(turn["player_action"] for turn in trace)
    classes = {name: card.style for name, card in scenario.actions.items()}
    healths = [0, *(turn["player_health"] for turn in trace)]  # A trace lacks the first.
    for (last, turn), (before, after) in zip(pairwise(trace), pairwise(healths), strict=False):
        move = turn["player_action"]
        is_repeat = classes[move] == classes[last["player_action"]]
        yield "repeats", yes_if(is_repeat)
        yield f"answering {last['agent_action']}", move
        if after < before:
            yield "is stung", yes_if(not is_repeat)
    for turn in (each for each in trace if each.get("answer")):
        own, hers = scenario.actions[turn["player_action"]], scenario.actions[turn["answer"]]
        yield "beats", yes_if(hers.style in own.beats and own.style not in hers.beats)


def habits(counts: Counts, memory: Memory) -> Iterator[Habit | None]:
    seen = Evidence("duel", counts)
    yield from seen.favourites(
        "Of all your cards, you play {} most", "Among your usual cards is {}"
    )
    words = "I show you my answer, and you do not beat it"
    yield seen.habit(Heading.OVERLOOK, words, "beats", NO, 0.4, "focus")
    for context, kinds in _TEMPERAMENTS.items():
        yield seen.temperament(context, *kinds)
    yield from seen.sequences("You open a duel with {}", "After {} you {}")
    for context, card in seen.cues("answering"):
        yield seen.tell(f"After I {card}, you {{}}", context)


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
