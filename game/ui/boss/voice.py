"""What the ally says. Every line reports something in its records."""

from game.boss.records.turns import BossRecord, Frame
from game.ui.view import Remark

_SURE = 0.7  # The belief at which it speaks up.
_HABITS = {
    "melee": "You fight up close",
    "ranged": "You fight from afar",
    "support": "You look after us",
    "storm": "You call down the storm",
}


def knew_better(frame: Frame) -> bool:
    """Whether what it has seen of the player changed the ally's choice."""
    plan, has_seen = frame.plan, any(frame.reading.tap.values())
    return has_seen and bool(plan.pomdp_actions) and plan.uninformed != plan.action


def remarks(record: BossRecord) -> list[Remark]:
    """One for each time that it becomes sure of another style.

    It plays by its TAP, which the belief only sums up. So it names no style on a turn when it sets
    up another.
    """
    found, held = [], _sure_of(record.frames[0])
    for turn, frame in enumerate(record.frames if heeds_belief(record) else ()):
        style = _sure_of(frame)
        if style is None or style == held or _sets_up_another(record, frame, style):
            continue
        line = f"{'You have changed! ' if held else ''}{_habit(style)}."
        if knew_better(frame):
            line += f" So: {frame.plan.action}, not {frame.plan.uninformed}."
        note = f"now reads you as {style}, not {held}" if held else f"reads you as {style}"
        found.append(Remark(turn, line, note))
        held = style
    return found


def opening(record: BossRecord) -> str:
    name = f"{record.player}! " if record.player else ""
    greeting = f"{name}We have won {record.agent_wins} of {record.played}." if record.played else ""
    if not heeds_belief(record):
        return greeting
    if (style := _sure_of(record.frame)) and not _sets_up_another(record, record.frame, style):
        return f"{greeting} {'I remember you. ' if greeting else ''}{_habit(style)}."
    return f"{greeting} Fight your way. I will watch, and fit in."


def gist(record: BossRecord) -> str:
    plan, belief = record.frame.plan, record.frame.reading.belief
    reading = "Shows no use of your style."
    if heeds_belief(record):
        style = max(belief, key=belief.__getitem__)
        reading = f"Reads you as {style} ({belief[style]:.0%})."
    instead = f", not {plan.uninformed}" if knew_better(record.frame) else ""
    return reading if record.over else f"{reading} Next: {plan.action}{instead}."


def heeds_belief(record: BossRecord) -> bool:
    """Whether its reasons have ever had a POMDP set, which is where a belief is used."""
    return any(frame.plan.pomdp_actions for frame in record.frames)


def _sets_up_another(record: BossRecord, frame: Frame, style: str) -> bool:
    cards = record.stage.abilities
    return any(c.name == frame.plan.action and c.sets_up not in (None, style) for c in cards)


def _sure_of(frame: Frame) -> str | None:
    return next((style for style, chance in frame.reading.belief.items() if chance >= _SURE), None)


def _habit(style: str) -> str:
    return _HABITS.get(style, f"Your style is {style}")
