"""What the ally says. Every line reports something in its records."""

from collections.abc import Sequence

from game.boss.turns import Frame, Plan
from game.ui.view import Remark

_SURE = 0.7  # The belief at which it speaks up.
_HABITS = {
    "melee": "You fight up close",
    "ranged": "You fight from afar",
    "support": "You look after us",
}


def knew_better(plan: Plan) -> bool:
    """Whether the player model changed the ally's choice."""
    return bool(plan.pomdp_actions) and plan.uninformed != plan.action


def remarks(frames: Sequence[Frame]) -> list[Remark]:
    """One for each time that it becomes sure of another style."""
    found, held = [], _sure_of(frames[0])
    for turn, frame in enumerate(frames):
        style = _sure_of(frame)
        if style is None or style == held:
            continue
        line = f"{'You have changed! ' if held else ''}{_habit(style)}."
        if knew_better(frame.plan):
            line += f" So: {frame.plan.action}, not {frame.plan.uninformed}."
        note = f"now reads you as {style}, not {held}" if held else f"reads you as {style}"
        found.append(Remark(turn, line, note))
        held = style
    return found


def opening(frame: Frame, greeting: str) -> str:
    if not frame.plan.pomdp_actions:
        return greeting
    if style := _sure_of(frame):
        return f"{greeting} {'I remember: ' if greeting else ''}{_habit(style)}."
    return f"{greeting} Fight your way. I will watch, and fit in."


def gist(frame: Frame) -> str:
    plan, belief = frame.plan, frame.reading.belief
    if not plan.pomdp_actions:
        return f"Takes no notice of your style. Next: {plan.action}."
    style = max(belief, key=belief.__getitem__)
    instead = f", not {plan.uninformed}" if knew_better(plan) else ""
    return f"Reads you as {style} ({belief[style]:.0%}). Next: {plan.action}{instead}."


def _sure_of(frame: Frame) -> str | None:
    """An ally that does not act on its belief has nothing to say of it."""
    sure = (style for style, chance in frame.reading.belief.items() if chance >= _SURE)
    return next(sure, None) if frame.plan.pomdp_actions else None


def _habit(style: str) -> str:
    return _HABITS.get(style, f"Your style is {style}")
