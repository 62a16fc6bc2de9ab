"""What the ally says in any fight. A frame has its `turn`, `reading` and `plan`."""

from collections.abc import Callable, Sequence
from typing import Any

from game.ally.reasons import Use, knew_better
from game.core.records.claims import Changed, Claim, Read, strongest

NOTHING_SEEN = Claim("Nothing yet! I have not seen you use an ability.")
SURE = 0.7  # The belief at which it speaks up.


def change_of(frame: Any) -> Changed | None:
    """What knowing the player changed in this frame's move, if anything."""
    plan = frame.plan
    is_changed = knew_better(frame.reading, plan)
    return Changed(plan.action, plan.uninformed, frame.turn) if is_changed else None


def instead(frame: Any, words: str) -> Claim:
    """Put the ally's move into `words`, with the move that it replaced, if there is one."""
    if change := change_of(frame):
        return Claim(words.format(f"{change.action}, not {change.instead}"), change)
    return Claim(words.format(frame.plan.action))


def expecting(facts: Sequence[Read], is_sure: bool, habit_of: Callable[[str], str]) -> Claim:
    """What the ally expects. The first fact is its belief in a style, and the rest support it."""
    belief, opening = facts[0], "You will" if is_sure else "Perhaps you will"
    chance = f"({belief.name}, {belief.value:.0%} sure)"
    return Claim(f"{opening} {habit_of(belief.name)} {chance}.", *facts)


def read_as(facts: Sequence[Read], use: Use) -> Claim:
    """The style that the ally believes in, in a few words. The facts are as for `expecting`."""
    verb = "Was told that you are" if use == "told" else "Reads you as"
    return Claim(f"{verb} {facts[0].name} ({facts[0].value:.0%}).", *facts)


def told(frame: Any, habit_of: Callable[[str], str]) -> Claim:
    """What an oracle expects."""
    if style := strongest(frame, "belief"):
        return Claim(f"You will {habit_of(style.name)}. I was told so.", style)
    return Claim("Nothing. I was told no style.")
