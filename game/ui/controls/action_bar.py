"""The cards under the stage. Each has an icon, a name and the one number that matters.

A view builds a `Card` for each action, and passes `partial(draw_action_bar, canvas, cards)` to its
`_draw_cached_actions`. All else about an action belongs in `about`, or in the prompt.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import ACTIONS, Box, around
from game.ui.drawing.palette import Colour
from game.ui.input import keys
from game.ui.input.intents import Intent

_MOST_IN_A_ROW = 11
_WIDEST = 130
_TALL = 40  # A lower card has its parts side by side.


class Flag(NamedTuple):
    """How another card fares against this one, for those who cannot tell the glows apart."""

    words: str  # They go before its name, if there is room.
    is_good: bool


@dataclass(frozen=True)
class Card:
    name: str  # Also that of its icon.
    intent: Intent
    usable: bool = True
    number: str = ""  # Such as "18", "+6" or "2t".
    tone: Colour = palette.BRIGHT  # The number's.
    stripe: Colour | None = None  # The colour of its class.
    glow: Colour | None = None  # A dark colour for its face, when it stands out.
    about: str = ""  # Its explanation.
    cost: int = 0  # Drawn as pips.
    price: str = ""  # In health. It is written in a corner.
    flag: Flag | None = None


def draw_action_bar(
    canvas: Canvas, cards: Sequence[Card], lit: str | None, live: bool, notes: Box | None = None
) -> None:
    """The bar is `live` when a person plays, and then shows its keys.

    A card is explained in `notes`, or else just above itself.
    """
    rows = ceil(len(cards) / _MOST_IN_A_ROW)
    columns = ceil(len(cards) / rows)
    row = ACTIONS.inset(max(0, (ACTIONS.width - columns * _WIDEST) / 2), 0)
    for card, place in zip(cards, row.grid(columns, rows, gap=3), strict=False):
        if live:
            canvas.offer(place, card.intent)
        canvas.explain(place, card.about, focused=live and card.name == lit, anchor=notes)
        widgets.plate(canvas, place, card.name == lit)
        if card.glow:
            canvas.fill(place.inset(2, 2), card.glow, radius=3)
        if card.stripe:
            canvas.fill(Box(place.x + 5, place.bottom - 4, place.width - 10, 2), card.stripe)
        (_tall_face if place.height >= _TALL else _low_face)(canvas, place, card)
        for pip in range(min(card.cost, int(place.height / 8))):
            canvas.fill(Box(place.x + 4, place.y + 14 + 5 * pip, 4, 3), palette.GOLD)
        if card.price:
            top = Box(place.x, place.y + 1, place.width - 4, 11)
            canvas.text(card.price, top, 10, palette.WARM, RIGHT, outlined=True)
        if not card.usable:
            canvas.tint(place.inset(2, 2), palette.BACKGROUND, 0.55)
        if card.flag:
            _draw_flag(canvas, place, card.flag)
        if live:
            key = keys.label(card.intent).replace("Space", "Spc")
            corner = Box(place.x + 3, place.y + 1, 24, 12)
            canvas.text(key, corner, 11 if len(key) == 1 else 9, palette.GOLD, outlined=True)


def _draw_flag(canvas: Canvas, card: Box, flag: Flag) -> None:
    """In the top right corner, pointing up or down."""
    colour = palette.NAMED["ice"] if flag.is_good else palette.WARM
    x, y, tip = card.right - 9, card.y + 8, -4 if flag.is_good else 4
    canvas.fill(around((x, y), 14, 12), palette.INK, radius=3)
    canvas.polygon([(x - 5, y - tip), (x + 5, y - tip), (x, y + tip)], colour)


def _tall_face(canvas: Canvas, box: Box, card: Card) -> None:
    top = Box(box.x + 10, box.y + 2, box.width - 12, box.height - 20)
    size = 16 if canvas.measure(card.number, 16) + 3 <= top.width - 22 else 13
    number = min(canvas.measure(card.number, size) + 3, top.width - 22) if card.number else 0
    left = top.centre[0] - (24 + number) / 2 - (0 if card.number else 4)
    left -= 10 if card.price and box.width > 90 else 0
    canvas.icon(card.name, (left + 12, top.centre[1]), 24)
    canvas.text(card.number, Box(left + 24, top.y, number, top.height), size, card.tone, RIGHT)
    name = Box(box.x + 2, box.bottom - 19, box.width - 4, 14)
    words = f"{card.flag.words} {card.name}" if card.flag else card.name
    fits = canvas.measure(words, 11) <= name.width
    canvas.text(words if fits else card.name, name, 12, palette.BRIGHT, CENTRE)


def _low_face(canvas: Canvas, box: Box, card: Card) -> None:
    canvas.icon(card.name, (box.x + 18, box.centre[1]), 12)
    number = canvas.measure(card.number, 10) + 3 if card.number else 0
    name = Box(box.x + 26, box.y, box.width - 28 - number, box.height)
    canvas.text(card.name, name, 9, palette.BRIGHT)
    canvas.text(card.number, box.inset(3, 0), 10, card.tone, RIGHT)
