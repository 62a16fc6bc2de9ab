"""The row of abilities at the bottom of a fight."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from game.ui import keys, palette, widgets
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.geometry import ACTIONS, Box
from game.ui.intents import Intent

_MOST_IN_A_ROW = 10


@dataclass(frozen=True)
class Card:
    name: str
    intent: Intent
    usable: bool
    cooldown: int
    combo: bool


def draw_action_bar(canvas: Canvas, cards: Sequence[Card], lit: str | None, live: bool) -> None:
    """The bar is `live` when a person plays, and then shows its keys."""
    rows = ceil(len(cards) / _MOST_IN_A_ROW)
    for card, box in zip(cards, ACTIONS.grid(ceil(len(cards) / rows), rows, gap=3), strict=False):
        if live:
            canvas.offer(box, card.intent)
        widgets.plate(canvas, box, card.name == lit)
        if card.combo:
            canvas.fill(box.inset(2, 2), palette.NAMED["violet-dark"], radius=3)
        corner = Box(box.x + 4, box.y + 2, box.width - 8, 12)
        if rows == 1:
            canvas.icon(card.name, (box.centre[0], box.y + 19), 24)
            name = Box(box.x + 3, box.bottom - 16, box.width - 6, 14)
        else:
            canvas.icon(card.name, (box.x + 22, box.centre[1]), 12)
            name = Box(box.x + 29, box.y, box.width - 31, box.height)
        canvas.text(card.name, name, 11 if rows == 1 else 9, palette.BRIGHT, CENTRE)
        if not card.usable:
            canvas.tint(box.inset(2, 2), palette.BACKGROUND, 0.65)
        if live:
            key = keys.label(card.intent)
            key = "Spc" if key == "Space" else key
            canvas.text(key, corner, 11 if len(key) == 1 else 9, palette.GOLD)
        if card.cooldown:
            canvas.text(f"{card.cooldown}t", corner, 12, palette.NAMED["ice"], RIGHT, outlined=True)
        elif card.combo:
            canvas.text("!!", corner, 13, palette.GOLD, RIGHT, outlined=True)
