"""The action cards, and the prompt under them: what each action costs, does and beats."""

import re
from collections.abc import Mapping

from game.duel.records.turns import ActionCard, Frame, Option, Stage
from game.ui.controls.action_bar import Card, Flag
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.duel.cast import RIVAL
from game.ui.duel.exchange import card_of, listed, victims
from game.ui.duel.legend import class_cycle
from game.ui.input.intents import Intent

_BEATS, _LOSES = palette.NAMED["blue-dark"], palette.NAMED["red-dark"]


def cards(
    stage: Stage,
    frame: Frame,
    bar: Mapping[Intent, str],
    pointed: str | None,
    has_notes: bool = False,
) -> list[Card]:
    """The player's cards. Each is flagged with how the one that is `pointed` at fares against it.

    A tooltip would cover the last turn's result, so the cards have `has_notes` only in a watched
    duel. In play, the prompt explains them.
    """
    glows, flags = {}, {}
    if pointed and not class_cycle(stage):  # The legend shows a cycle of classes more plainly.
        beaten, beaters = victims(stage, pointed), card_of(stage, pointed).beaten_by
        glows = dict.fromkeys(beaten, _BEATS) | dict.fromkeys(beaters, _LOSES)
        flags = dict.fromkeys(beaten, Flag("beats", True))
        flags |= dict.fromkeys(beaters, Flag("loses to", False))
    hand = []
    for intent, name in bar.items():
        card, option = card_of(stage, name), frame.options[name]
        number = str(option.damage or card.number)
        if option.healing is not None and not option.damage:
            number = f"+{option.healing}"
        tone = palette.BRIGHT if option.damage else palette.INSIGHT
        is_armed = card.style == frame.weapon
        tone, stripe = (palette.GOLD, palette.GOLD) if is_armed else (tone, None)
        usable, cost = not option.refusal, max(0, -card.energy)
        about = " ".join((_does(stage, card, option), *matchups(stage, name))) if has_notes else ""
        glow, flag = glows.get(name), flags.get(name)
        hand.append(Card(name, intent, usable, number, tone, stripe, glow, about, cost, flag=flag))
    return hand


def matchups(stage: Stage, action: str) -> tuple[str, str]:
    """A sentence on what the action beats, and one on what beats it."""
    card, beaten = card_of(stage, action), victims(stage, action)
    beats = f"It {card.verb} {listed(beaten)}." if beaten else "It stops nothing."
    stoppers = []
    if card.beaten_by:
        stoppers.append(f"Stopped by {listed(card.beaten_by)}.")
    if card.cancels:
        stoppers.append(f"Cancels with {listed(card.cancels)}.")
    return beats, " ".join(stoppers) or "Nothing stops it."


def _does(stage: Stage, card: ActionCard, option: Option) -> str:
    does, has_distances = card.does, len(stage.distances) > 1
    if has_distances and not card.number:
        does += f" at {'/'.join(stage.distances)}"
    if card.energy and "energy" not in does:
        does += f", {'gain' if card.energy > 0 else 'costs'} {abs(card.energy)} energy"
    now = option.damage or option.healing
    if option.damage and not (card.number or has_distances):  # One number says it all.
        does, now = re.sub(r"^\d+ damage", f"{now} damage", does), None
    return f"{card.name.capitalize()}{'' if now is None else f', now {now}'}: {does}."


def draw_prompt(canvas: Canvas, box: Box, stage: Stage, frame: Frame, action: str | None) -> None:
    if action is None:
        is_shown = frame.plan or frame.reading.answer
        secret = "shows you her plan" if is_shown else "chooses in secret, at the same time"
        canvas.text(f"Choose a card. {stage.names[RIVAL]} {secret}.", box, 13)
        return
    rest = canvas.text(
        _does(stage, card_of(stage, action), frame.options[action]), box, 12, palette.GOLD
    )
    if refusal := frame.options[action].refusal:
        canvas.text(refusal, rest, 12, palette.WARM)
        return
    beats, beaten = matchups(stage, action)
    canvas.text(beaten, canvas.text(beats, rest, 12, palette.PLAYER), 12, palette.WARM)
