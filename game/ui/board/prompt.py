"""The cards, and the line under them: all that the previewed action would cause."""

from collections.abc import Mapping

from game.board.records.turns import Frame, Stage, body_of
from game.board.rules.structs import FIRST_FOE, PLAYER
from game.ui import keys, palette
from game.ui.action_bar import Card
from game.ui.board.cast import style_colour
from game.ui.board.planning import WAIT, Planning
from game.ui.intents import Command, Intent
from game.ui.palette import Colour

UNDO = "undo"


def cards(
    stage: Stage, frame: Frame, bar: Mapping[Intent, str], planning: Planning | None
) -> list[Card]:
    abilities, made = {card.name: card for card in stage.abilities}, []
    marks = {unit.mark for unit in frame.units}
    for intent, name in bar.items():
        if name == UNDO:
            has_moved = planning is not None and planning.tile != planning.start
            made.append(Card(name, intent, has_moved, about="Take your move back. It is free."))
        elif name == WAIT:
            made.append(Card(name, intent, about="End your turn here, and use no ability."))
        else:
            ability, held = abilities[name], frame.held[name]
            is_combo = bool(ability.style and ability.style in marks and held.power)
            number = "" if held.power is None else f"{held.power}{f'×{stage.combo}' * is_combo}"
            is_strong = ability.style == frame.strong
            weak = "" if is_strong else " It is not of your strong class."
            made.append(
                Card(
                    name,
                    intent,
                    not held.resting,
                    "rests" if held.resting else number,
                    palette.GOLD if is_strong else palette.MUTED,
                    style_colour(stage, ability.style),
                    palette.NAMED["violet-dark"] if is_combo else None,
                    f"{ability.about} ({held.numbers}){weak}",
                )
            )
    return made


def prompt(stage: Stage, planning: Planning) -> tuple[str, Colour]:
    if planning.refusal:
        return planning.refusal, palette.WARM
    deed, preview = planning.deed, planning.preview
    if planning.ability and deed.ability == WAIT:
        return f"{planning.ability}: no target from here. Move until one is on a dot.", palette.WARM
    if deed.ability != WAIT:
        opening = f"{deed.ability}:"
        closing = f"{keys.label(Command.CONFIRM)} or click: do it. Tab: next target."
    elif deed.tile == planning.start:
        opening, closing = "If you do nothing:", "Move on the blue tiles, then pick a card."
    else:
        opening, closing = "If you wait here:", "Pick a card, or click a foe."
    is_hurt = any(e.kind == "hit" and e.unit < FIRST_FOE for e in preview.events)
    colour = palette.DANGER if preview.loses else palette.WARM if is_hurt else palette.BRIGHT
    ending = " You lose!" if preview.loses else " You win!" if preview.wins else ""
    return f"{opening} {_changes(stage, planning)}.{ending} {closing}", colour


def _changes(stage: Stage, planning: Planning) -> str:
    after, parts = {unit.number: unit.health for unit in planning.preview.struck}, []
    for unit in planning.frame.units:
        name, left = body_of(stage, unit.number, unit.kind).name, after.get(unit.number, 0)
        if left == 0:
            parts.append("you fall" if unit.number == PLAYER else f"{name} falls")
        elif left != unit.health:
            parts.append(f"{name} {left - unit.health:+}")
    events = planning.preview.events
    parts += [
        "the rival parries" for e in events if e.kind == "blocked" and _is_parry(planning, e.unit)
    ][:1]
    parts += ["a foe is summoned" for event in events if event.kind == "arrived"][:1]
    return ", ".join(parts) or "nobody is hurt"


def _is_parry(planning: Planning, unit: int) -> bool:
    return planning.frame.rival is not None and unit == FIRST_FOE
