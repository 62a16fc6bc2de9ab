"""What the result screen says of the ally, in any fight."""

from typing import Any

from game.core.records.claims import Claim, Total, joined
from game.core.records.fight import AnyRecord
from game.ui.ally.voice import change_of
from game.ui.fight.moments import Moment


def outcome(record: AnyRecord) -> str:
    return "Victory" if record.won else "Defeat"


def chart_title(ally: str, use: str, what: str) -> str:
    return f"What {ally} was told" if use == "told" else f"How {ally} read your {what}"


def moves_changed(record: AnyRecord) -> tuple[int, Claim]:
    changed = Total(
        "changed", {n: int(bool(change_of(f))) for n, f in enumerate(record.frames[:-1], 1)}
    )
    words = f"Knowing you changed {changed.value} of its {len(changed.by_turn)} moves."
    return int(changed.value), Claim(words, changed)


def moment_of(frame: Any, turn: int, ally: str, decimals: int, result: Claim) -> Moment | None:
    """For a turn on which knowing the player changed the move."""
    if not (change := change_of(frame)):
        return None
    values, gain = frame.plan.values, 0.0
    if {change.action, change.instead} <= values.keys():
        gain = values[change.action] - values[change.instead]
    words = f"Knowing you, {ally} rated it {gain:.{decimals}f} points higher."
    if gain < 1.5 / 10**decimals:  # An ally picks by its sets or its script, not by value alone.
        words = f"Knowing you changed {ally}'s choice."
    headline = f"{change.action}, not {change.instead}"
    return Moment(turn, turn - 1, headline, joined(Claim(words, change), result), gain)
