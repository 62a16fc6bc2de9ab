"""The cards of a board fight."""

from collections.abc import Mapping

from game.board.records.choices import WAITING
from game.board.records.turns import Frame, Stage
from game.ui.ally.story import style_colour
from game.ui.board.planning import Planning
from game.ui.controls.action_bar import Card
from game.ui.drawing import palette
from game.ui.input.intents import Intent

UNDO = "undo"


def cards(
    stage: Stage, frame: Frame, bar: Mapping[Intent, str], planning: Planning | None
) -> list[Card]:
    abilities, made = {card.name: card for card in stage.abilities}, []
    marks = {unit.mark for unit in frame.units}
    hand = planning.choices.held(planning.planned.tile) if planning else frame.held
    for intent, name in bar.items():
        if name == UNDO:
            can_undo = planning is not None and planning.can_undo
            made.append(Card(name, intent, can_undo, about="Take your last step back. It is free."))
        elif name == WAITING and stage.uses > 1:
            glow = palette.NAMED["green-dark"] if planning and not planning.uses_left else None
            if planning and planning.preview_of_waiting.loses:
                glow = palette.NAMED["red-dark"]
            about = "The foes strike, just as the board shows. This cannot be undone."
            made.append(Card("end turn", intent, glow=glow, about=about))
        elif name == WAITING:
            made.append(Card(name, intent, about="End your turn here, and use no ability."))
        else:
            ability, held = abilities[name], hand[name]
            is_combo = bool(ability.style and ability.style in marks and held.power)
            if is_combo and planning and (use := planning.use_of(name)):
                is_combo = any(e.name == "combo" for e in planning.choices.preview(*use).events)
            is_strong, times = ability.style == frame.strong, f"×{stage.combo}" * is_combo
            number = "" if held.power is None else f"{held.power}{times}"
            is_ready = not planning or name in planning.choices.ready(planning.planned.tile)
            weak = "" if is_strong or stage.set_ups else " It is not of your strong class."
            weak += f" On a marked foe it does ×{stage.combo}." * is_combo
            made.append(
                Card(
                    name,
                    intent,
                    is_ready and not held.resting,
                    "rests" if held.resting else number,
                    palette.GOLD if is_strong else palette.MUTED,
                    style_colour(stage, ability.style),
                    palette.NAMED["violet-dark"] if is_combo else None,
                    f"{ability.about} ({held.numbers}){weak}",
                    price="-1 HP" * held.drains,
                )
            )
    return made
