"""What the ally says. Every line reports something in its records."""

from game.board.records.turns import BoardRecord, Frame
from game.ui.view import Remark

SURE = 0.7  # The belief at which it speaks up.
_HABITS = {"melee": "fight up close", "ranged": "shoot from afar", "healer": "ward and redirect"}


def habit(style: str) -> str:
    """What follows "You" for a player of this style."""
    return _HABITS.get(style, f"use {style} moves")


def sure_of(frame: Frame) -> str | None:
    return next((name for name, chance in frame.reading.belief.items() if chance >= SURE), None)


def leaning(frame: Frame) -> str | None:
    """The class that it thinks likeliest, if it has seen anything."""
    belief = frame.reading.belief
    return max(belief, key=belief.__getitem__) if len(set(belief.values())) > 1 else None


def knew_better(frame: Frame) -> bool:
    """Whether what it knows of the player changed its choice. Exploring does not count."""
    plan = frame.plan
    return bool(frame.reading.use) and not plan.explored and plan.uninformed != plan.action


def remarks(record: BoardRecord) -> list[Remark]:
    """For each time that it becomes sure of another class."""
    found, held = [], leaning(record.frames[0])
    for turn, frame in enumerate(record.frames if record.frame.reading.use == "tap" else ()):
        if (style := sure_of(frame)) and style != held:
            line = f"{'You have changed! ' if held else 'I see. '}You {habit(style)}."
            found.append(Remark(turn, f"{line} I will set up {style} for you."))
            held = style
    return found


def opening(record: BoardRecord) -> str:
    frame = record.frame
    if frame.reading.use != "tap":
        return ""
    if style := leaning(frame):
        return f"Last time, I saw you {habit(style)}. Do you still?"
    return "I cannot see your relics. Fight your way, and I will learn what to set up."


def gist(record: BoardRecord) -> str:
    frame = record.frame
    if not frame.reading.use:
        return "Shows no use of your style."
    style = sure_of(frame)
    reading = f"Reads you as {style} ({frame.reading.belief[style]:.0%})." if style else "Not sure."
    instead = f", not {frame.plan.uninformed}" if knew_better(frame) else ""
    return reading if record.over else f"{reading} Chose {frame.plan.action}{instead}."
