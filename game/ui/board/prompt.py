"""The line under the cards: all that the previewed action would cause."""

from game.board.records.choices import Preview
from game.board.records.turns import Stage, body_of
from game.board.rules.structs import FIRST_FOE, PLAYER
from game.ui.board.planning import WAIT, Planning
from game.ui.drawing import palette
from game.ui.drawing.palette import Colour
from game.ui.input import keys
from game.ui.input.intents import Command


def prompt(stage: Stage, planning: Planning) -> tuple[str, Colour]:
    """What matters most comes first, since a long line is cut short."""
    if planning.refusal:
        return planning.refusal, palette.WARM
    planned, preview = planning.planned, planning.preview
    if planning.ability and planned.ability == WAIT:
        return planning.why_not(planning.ability, planned.tile), palette.WARM
    if planned.ability != WAIT:
        opening = f"{planned.ability}:"
        closing = f"{keys.label(Command.CONFIRM)} or click: do it. Tab: next target."
    elif planned.tile == planning.start:
        opening, closing = "If you do nothing:", "Move on the blue tiles, then pick a card."
    else:
        opening, closing = "If you wait here:", "Pick a card, or click a foe."
    is_hurt = any(e.kind == "hit" and e.unit < FIRST_FOE for e in preview.events)
    colour = palette.DANGER if preview.loses else palette.WARM if is_hurt else palette.BRIGHT
    return f"{opening} {_ending(preview)}{_changes(stage, planning)}. {closing}", colour


def _ending(preview: Preview) -> str:
    if preview.loses:
        return "Time runs out, and you lose! " if preview.is_out_of_time else "You lose! "
    return "You win! " if preview.wins else ""


def _changes(stage: Stage, planning: Planning) -> str:
    after, parts = {unit.number: unit.health for unit in planning.preview.struck}, []
    events = planning.preview.events
    hit = {event.unit for event in events if event.kind == "hit"}
    for unit in planning.frame.units:
        name, left = body_of(stage, unit.number, unit.kind).name, after.get(unit.number, 0)
        if left == 0:
            parts.append("you fall" if unit.number == PLAYER else f"{name} falls")
        elif left != unit.health:
            parts.append(f"{name} {left - unit.health:+}")
        elif unit.number in hit:
            parts.append(f"{name} healed as much as hurt")
    parts += [
        "the rival parries" for e in events if e.kind == "blocked" and _is_parry(planning, e.unit)
    ][:1]
    parts += ["a foe is summoned" for event in events if event.kind == "arrived"][:1]
    words = ", ".join(parts) or "nobody is hurt"
    return words[0].upper() + words[1:] if _ending(planning.preview) else words


def _is_parry(planning: Planning, unit: int) -> bool:
    return planning.frame.rival is not None and unit == FIRST_FOE
