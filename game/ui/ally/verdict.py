"""What the result screen says of the ally, in any fight."""

from typing import Any

from game.core.records.claims import Claim, Total, joined
from game.core.records.fight import AnyRecord
from game.ui.ally.voice import change_of
from game.ui.fight.moments import Moment
from game.ui.fight.view import Verdict


def outcome(record: AnyRecord) -> str:
    return "Victory" if record.won else "Defeat"


def moment_of(frame: Any, turn: int, ally: str, decimals: int, result: Claim) -> Moment | None:
    """The turn as a moment of the result screen, if knowing the player changed the ally's move."""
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


def ally_verdict(
    record: AnyRecord,
    ally: str,
    reason: Claim,
    combos: int,
    earned: Claim,
    chart: tuple[str, list[Any]],
) -> Verdict:
    """`chart` names what the ally read of the player, and has its values before each turn."""
    facts = {"score": round(record.score), "turns": len(record.turns), "combos": combos}
    use, (what, beliefs) = record.frame.reading.use, chart
    if use:
        changes = {n: int(bool(change_of(f))) for n, f in enumerate(record.frames[:-1], 1)}
        facts["moves changed for you"] = count = sum(changes.values())
        words = f"Knowing you changed {count} of {ally}'s {len(changes)} moves."
        earned = joined(Claim(words, Total("changed", changes)), earned)
    return Verdict(
        headline=outcome(record),
        happy=record.won,
        reason=reason,
        facts={name: str(value) for name, value in facts.items()},
        chart_title=f"What {ally} was told" if use == "told" else f"How {ally} read your {what}",
        beliefs=beliefs if use else [],
        earned=earned,
    )
