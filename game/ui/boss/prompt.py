"""The line under the cards: what an action would do, or why it cannot be taken."""

from game.boss.records.previews import LiveFrame
from game.boss.records.turns import AllyPreview, Frame, Option, Stage
from game.ui.boss.cast import ALLY, PLAYER, ally_preview
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.drawing.palette import Colour


def draw_prompt(canvas: Canvas, box: Box, stage: Stage, frame: Frame, action: str | None) -> None:
    if action is None:
        advice, colour = _advice(stage, frame)
        canvas.text(advice, box, 13, colour)
        return
    rest = canvas.text(action, box._replace(width=160), 13, palette.GOLD)
    words, colour = outcome(stage, frame, action)
    canvas.text(words, rest._replace(width=box.right - rest.x), 13, colour)
    canvas.explain(box, words)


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
    if frame.hazard and frame.units[PLAYER].tile in frame.hazard.tiles:
        return f"You stand on a hazard: {frame.hazard.damage} damage if you stay.", palette.WARM
    if not frame.units[ALLY].health:
        return f"Your turn. {stage.units[ALLY].name} is down.", palette.TEXT
    verb = "walk into range for" if frame.plan.must_walk else "use"
    move = "wait" if frame.plan.action == "wait" else f"{verb} {frame.plan.action}"
    return f"Your turn. Then {stage.units[ALLY].name} will {move}.", palette.TEXT


def outcome(stage: Stage, frame: Frame, action: str) -> tuple[str, Colour]:
    """What the action leads to over the whole turn, apart from luck.

    A win or a loss is said first, since a long line is cut short.
    """
    option, then = frame.options[action], ally_preview(frame, action)
    if option.refusal:
        return option.refusal, palette.WARM
    about = next((card.about for card in stage.abilities if card.name == action), "")
    words = _changes(stage, option) or about or "Let a turn pass."
    if after := _changes(stage, then):
        words += f" Then {stage.units[ALLY].name}'s {frame.plan.action}: {after}"
    colour = palette.INSIGHT if option.combo or then.combo else palette.BRIGHT
    if not isinstance(frame, LiveFrame):
        return words, colour
    rest = frame.aftermath(action)
    if hurt := ", ".join(f"{stage.units[unit].name} -{amount}" for unit, amount in rest.damage):
        words += f" At the turn's end: {hurt}."
    if rest.loses:
        cause = "time runs out" if rest.healths[PLAYER] else "you fall"
        return f"Unless you are lucky, {cause}! {words}", palette.DANGER
    return f"You win! {words}" if rest.wins else words, colour


def _changes(stage: Stage, result: Option | AllyPreview) -> str:
    changes = [f"{stage.units[unit].name} -{amount}" for unit, amount in result.damage]
    changes += [f"{stage.units[unit].name} +{amount}" for unit, amount in result.healing]
    changes += [f"{stage.units[unit].name} blocks {amount}" for unit, amount in result.blocked]
    changes += [f"{stage.units[unit].name} shielded for {n}" for unit, n in result.shields]
    changes += [f"{stage.units[shove.unit].name} {shove.way}" for shove in result.shoves]
    combo = f"{result.combo.upper()}! " if result.combo else ""
    return f"{combo}{', '.join(changes)}." if changes else ""
