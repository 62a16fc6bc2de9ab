"""What the rival says. Every line reports something in its records, and none tells of its plan."""

from collections.abc import Sequence

from game.duel.records.turns import Alert, DuelRecord, Stage, Turn
from game.ui.duel.account import a_profile, sighting
from game.ui.view import Remark

_STEADY_TURNS = 3  # It speaks of a profile or a hunch once that has held for so long.
_SURE = 0.6  # Of a hunch, which only version 0.1 recorded.


def remarks(record: DuelRecord) -> list[Remark]:
    """One for each alert, each new reading that has held, and each counter taken up or dropped."""
    stage, turns, found = record.stage, record.turns, []
    held, was_countering = None, False
    for number, turn in enumerate(turns, 1):
        is_countering = turn.system in turn.after.reading.counters
        steady = _steady_reading(turns[max(0, number - _STEADY_TURNS) : number])
        if turn.alert:
            found.append(_on_alert(number, stage, turn.alert))
        elif is_countering and not was_countering:
            line = "Your old habits. I have trained for these."
            found.append(Remark(number, line))
        elif was_countering and not is_countering:
            line = "This is not how you used to fight."
            found.append(Remark(number, line))
        elif steady and steady != held:
            # Its file on a style may take over from the stock profile, with no change of style.
            is_new = {held, steady} <= set(stage.styles)
            line = sighting(stage, record.frames[number - 1 : number + 1])
            found.append(Remark(number, "A new trick? " * is_new + line))
            held = steady
        was_countering = is_countering
    return found


def opening(record: DuelRecord) -> str:
    reading = record.frames[0].reading
    name = f"{record.player}, again. " if record.player else ""
    score = f"{name}You have lost {record.agent_wins} of {record.played} here. "
    greeting = score if record.played else ""
    if reading.threshold is None:
        return greeting.strip()
    if reading.counters:
        return f"{greeting}I have been training against you."
    if reading.profile:
        return f"{greeting}I remember how you fight."
    if greeting:  # Each agent has a memory of its own, but the record is the mode's.
        return f"{greeting}But I have no file on you yet."
    return "I do not know you yet. Show me how you fight."


def _on_alert(number: int, stage: Stage, alert: Alert) -> Remark:
    profile = a_profile(stage, alert.profile)
    filed = f"I file this as {profile}." if alert.is_new else f"This is {profile} again."
    if alert.performance >= stage.alert_below:  # Then it was raised by the duel's end.
        return Remark(number, f"{filed} I will remember.")
    return Remark(number, f"That hurt. {filed}")


def _steady_reading(turns: Sequence[Turn]) -> str | None:
    latest, *others = {_reading_after(turn) for turn in turns}
    return None if others or len(turns) < _STEADY_TURNS else latest


def _reading_after(turn: Turn) -> str | None:
    reading = turn.after.reading
    if reading.matches:
        return reading.profile
    return next((name for name, chance in reading.belief.items() if chance >= _SURE), None)
