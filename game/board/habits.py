"""For the dossier: what a board fight shows of the player, and how well the ally forecast them."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.board.agents.partner import PlayerMemory
from game.board.scenario import BoardScenario
from game.core.agent import Memory
from game.core.memory.habits import NO, Evidence, Habit, Heading, class_forecasts, yes_if
from game.core.records.claims import Claim, Noticing
from game.storage.counts import Counts, Occurrence, in_sequence

OVERLOOKS = 0.25  # The chance of noticing below which the ally is sure of a blind spot.
_SUSPECTS = 0.5
# Each kind of play, as a label and in a sentence.
BLIND_SPOTS = {
    "set_ups": ("set-ups", "my set-ups"),
    "hazards": ("hazards", "fire, pits and collisions"),
    "friendly_fire": ("friendly fire", "foes hitting foes"),
    "threats": ("threats", "attacks aimed at you"),
    "guesses": ("rival's guess", "the rival's guess"),
}
_NEGLECTED = 0.75  # The share of turns on which an ability must go unused, to be worth a word.
# By context: the share of turns that divides two temperaments, an icon, and the words for each.
_TEMPERAMENTS = {
    "pays": (
        0.4,
        "heal",
        "Reckless. You pay health for a stronger move",
        "Thrifty. You finish a turn without paying health",
    ),
    "is hurt": (
        0.2,
        "guard",
        "Fearless. You let yourself be hit",
        "Untouchable. You end a turn without being hit",
    ),
    "moves": (
        0.75,
        "evade",
        "Restless. You move on your turn",
        "Rooted. You stand your ground for a turn",
    ),
    "springs": (
        0.55,
        "snare",
        "Loyal. You spring the set-up that I make",
        "Headstrong. You pass my set-up by",
    ),
}
EPITHETS = [words.partition(".")[0] for each in _TEMPERAMENTS.values() for words in each[2:]]


def observations(scenario: BoardScenario, trace: Sequence[dict[str, Any]]) -> Iterator[Occurrence]:
    yield from in_sequence(name for turn in trace for name in turn["used"])
    for turn in trace:
        names = turn["used"]
        yield "moves", yes_if(turn["moved"])
        yield "is hurt", yes_if(turn["hurt"])
        if any(scenario.abilities[name].drains for name in turn["abilities"]):
            yield "pays", yes_if(turn["paid"])
        yield from ((f"holding {name}", yes_if(name in names)) for name in turn["abilities"])
        if names and scenario.player.uses > 1:
            yield "first", names[0]
        if (its := scenario.abilities.get(turn["agent_action"])) and its.physical_set_up:
            yield "springs", yes_if(turn["sprung"])
            yield f"offered {turn['agent_action']}", yes_if(turn["sprung"])
            yield from ((f"answering {turn['agent_action']}", name) for name in names[:1])


def habits(counts: Counts, memory: Memory) -> Iterator[Habit | None]:
    seen = Evidence("board", counts)
    yield from seen.favourites(
        "Of all your abilities, you use {} most", "Among your usual moves is {}"
    )
    yield from _blind_spots(memory)
    for context, name in seen.cues("offered"):
        yield seen.habit(Heading.OVERLOOK, f"You leave my {name} unsprung", context, NO, 0.5, name)
    for context, name in seen.cues("holding"):
        words = f"You end a turn with {name} unused"
        yield seen.habit(Heading.OVERLOOK, words, context, NO, _NEGLECTED, name)
    for context, kinds in _TEMPERAMENTS.items():
        yield seen.temperament(context, *kinds)
    yield from seen.sequences("You open a board fight with {}", "After {} comes {}")
    yield seen.tell("The first ability of your turn is {}", "first")
    for context, name in seen.cues("answering"):
        yield seen.tell(f"When I {name}, you start with {{}}", context)


def _blind_spots(memory: Memory) -> Iterator[Habit]:
    for kind, chance in PlayerMemory.model_validate(memory.player).notices.items():
        if kind in BLIND_SPOTS and chance < _SUSPECTS:
            words = f"From your moves, I am {1 - chance:.0%} sure that you miss"
            sentence = Claim(f"{words} {BLIND_SPOTS[kind][1]}.", Noticing(kind, chance))
            is_sure = chance < OVERLOOKS
            yield Habit(Heading.OVERLOOK, sentence, "hex", 1 - chance, 1 - chance, is_sure)


def forecasts(
    scenario: BoardScenario, trace: Sequence[dict[str, Any]]
) -> Iterator[tuple[bool, int]]:
    """For each turn, whether the ally's forecast was right, and how many choices there were.

    With one ability a turn it forecasts the class. With two, the weapon gives the class away, so it
    must name the first ability.
    """
    if scenario.player.uses == 1:
        beliefs = ((turn["acted_on"], turn["player_action"]) for turn in trace)
        yield from class_forecasts(scenario, beliefs)
        return
    for turn in (each for each in trace if each["expected"] and each["used"]):
        expected = [
            word for word in turn["expected"][0]["move"].split() if word in scenario.abilities
        ]
        yield expected[:1] == turn["used"][:1], len(turn["abilities"])
