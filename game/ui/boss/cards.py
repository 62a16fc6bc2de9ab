"""The player's abilities as cards."""

from collections.abc import Mapping

from game.boss.records.turns import AbilityCard, Frame, Option, Stage
from game.ui.ally.story import style_colour
from game.ui.boss.cast import BOSS, PLAYER, SHIELD_COLOUR, ally_preview
from game.ui.controls.action_bar import Card
from game.ui.drawing import palette
from game.ui.drawing.palette import Colour
from game.ui.input.intents import Intent


def cards(stage: Stage, frame: Frame, bar: Mapping[Intent, str]) -> list[Card]:
    abilities, made = {card.name: card for card in stage.abilities}, []
    for intent, name in bar.items():
        option, ability = frame.options[name], abilities.get(name)
        glow = (
            "violet-dark" if option.combo else "teal-dark" if _set_up_bonus(frame, name) else None
        )
        made.append(
            Card(
                name,
                intent,
                not option.refusal,
                *_number(frame, name),
                stripe=style_colour(stage, ability.style) if ability and ability.style else None,
                glow=palette.NAMED[glow] if glow else None,
                about=_about(ability, frame) if ability else "Let a turn pass.",
            )
        )
    return made


def _about(ability: AbilityCard, frame: Frame) -> str:
    """The numbers in brackets are the ability's own, and those after them are the preview's."""
    words, option = f"{ability.about} ({ability.numbers})", frame.options[ability.name]
    if dealt := _dealt(option):
        words += f" Now it deals {dealt} in all."
    elif healed := _healed(option):
        words += f" Now it heals {healed}."
    if bonus := _set_up_bonus(frame, ability.name):
        words += f" It sets up your ally's next move, for {bonus} more damage."
    return words


def _dealt(option: Option) -> int:
    return sum(amount for unit, amount in option.damage if unit >= BOSS)


def _healed(option: Option) -> int:
    return sum(amount for _, amount in option.healing)


def _set_up_bonus(frame: Frame, name: str) -> int:
    """The damage of a combo that this action gives the ally's announced move."""
    return max(0, ally_preview(frame, name).bonus - ally_preview(frame).bonus)


def _number(frame: Frame, name: str) -> tuple[str, Colour]:
    """The number on a card: its cooldown, or else its damage, healing, shield or cost in health."""
    option = frame.options[name]
    if wait := frame.units[PLAYER].cooldowns.get(name):
        return f"{wait}t", palette.TEXT
    if dealt := _dealt(option) + _set_up_bonus(frame, name):
        if option.combo or _set_up_bonus(frame, name):
            return f"{dealt}!", palette.GOLD
        return str(dealt), palette.BRIGHT
    if healed := _healed(option):
        return f"+{healed}", palette.GOOD
    if shield := sum(amount for _, amount in (*option.shields, *option.blocked)):
        return f"({shield})", SHIELD_COLOUR
    paid = sum(amount for _, amount in option.damage)
    return f"-{paid}" if paid else "", palette.DANGER
