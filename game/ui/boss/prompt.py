"""The two lines above the action bar: what an action would do, or why it cannot be taken."""

from game.boss.records.turns import Frame, Stage
from game.ui import palette
from game.ui.boss.cast import ALLY, PLAYER
from game.ui.canvas import Canvas
from game.ui.geometry import Box
from game.ui.palette import Colour


def draw_prompt(canvas: Canvas, box: Box, stage: Stage, frame: Frame, action: str | None) -> None:
    upper, lower = box.grid(1, 2)
    card = next((card for card in stage.abilities if card.name == action), None)
    if action is None or not (card or action == "wait" or frame.options[action].refusal):
        advice, colour = _advice(stage, frame)
        canvas.text(advice, box, 13, colour)
        return
    rest = canvas.text(action, upper._replace(width=160), 12, palette.GOLD)
    about = card.about if card else "Let a turn pass." if action == "wait" else "Take one step."
    canvas.text(about, rest._replace(width=upper.right - rest.x), 12)
    outcome, colour = _outcome(stage, frame, action)
    rest = canvas.text(outcome, lower, 11, colour) if outcome else lower
    if card and card.numbers and rest.width > 40:
        canvas.text(f"({card.numbers})", rest, 11, palette.MUTED)


def escape(stage: Stage, frame: Frame) -> str | None:
    """How to get out of the announced attack, if the player is in it."""
    if not frame.threat or frame.units[PLAYER].tile not in frame.threat.tiles:
        return None
    safe = [
        name
        for name, option in frame.options.items()
        if option.destination
        and not option.refusal
        and option.destination not in frame.threat.tiles
    ]
    if not safe:
        return "brace"
    return safe[0] if set(safe) <= {card.name for card in stage.abilities} else "move"


def _advice(stage: Stage, frame: Frame) -> tuple[str, Colour]:
    way_out = escape(stage, frame)
    for name, option in frame.options.items():
        if option.combo and way_out:
            return f"Your choice: {way_out}, or take the hit to {option.combo}.", palette.WARM
        if option.combo:
            return f"Combo ready: use {name} to {option.combo}!", palette.INSIGHT
    if not frame.units[ALLY].health:
        return f"Your turn. {stage.units[ALLY].name} is down.", palette.TEXT
    verb = "walk into range for" if frame.plan.must_walk else "use"
    move = "wait" if frame.plan.action == "wait" else f"{verb} {frame.plan.action}"
    return f"Your turn. Then {stage.units[ALLY].name} will {move}.", palette.TEXT


def _outcome(stage: Stage, frame: Frame, action: str) -> tuple[str, Colour]:
    option = frame.options[action]
    if option.refusal:
        return option.refusal, palette.WARM
    changes = [f"{stage.units[unit].name} -{amount}" for unit, amount in option.damage]
    changes += [f"{stage.units[unit].name} +{amount}" for unit, amount in option.healing]
    if option.combo:
        return f"{option.combo.upper()}! {', '.join(changes)}", palette.INSIGHT
    return ", ".join(changes), palette.BRIGHT
