"""The row of abilities at the bottom of a fight."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from game.ui import keys, palette, widgets
from game.ui.canvas import CENTRE, Canvas
from game.ui.geometry import ACTIONS, Box
from game.ui.intents import Intent

_MOST_IN_A_ROW = 11


@dataclass(frozen=True)
class Card:
    name: str
    intent: Intent
    usable: bool
    cooldown: int
    combo: bool
    stripe: palette.Colour | None  # The colour of its class.


def draw_action_bar(canvas: Canvas, cards: Sequence[Card], lit: str | None, live: bool) -> None:
    """The bar is `live` when a person plays, and then shows its keys."""
    rows = ceil(len(cards) / _MOST_IN_A_ROW)
    for card, box in zip(cards, ACTIONS.grid(ceil(len(cards) / rows), rows, gap=3), strict=False):
        if live:
            canvas.offer(box, card.intent)
        widgets.plate(canvas, box, card.name == lit)
        key = keys.label(card.intent).replace("Space", "Spc")
        _face(canvas, box, card, tall=rows == 1, indent=9 if len(key) == 1 else 20)
        if live:
            size = 11 if rows == 1 and len(key) == 1 else 9
            canvas.text(key, Box(box.x + 2, box.y + 1, 24, 12), size, palette.GOLD, outlined=True)


def _face(canvas: Canvas, box: Box, card: Card, tall: bool, indent: float) -> None:
    """A low card has its picture beside its key, `indent` from the left."""
    if tall:
        picture = Box(box.centre[0] - 12, box.y + 5, 24, 24)
        name = Box(box.x + 3, box.bottom - 18, box.width - 6, 14)
    else:
        picture = Box(box.x + indent, box.centre[1] - 8, 16, 16)
        name = Box(picture.right + 1, box.y, box.width - indent - 19, box.height)
    if card.combo:
        canvas.fill(box.inset(2, 2), palette.NAMED["violet-dark"], radius=3)
    if card.stripe:
        canvas.fill(Box(box.x + 5, box.bottom - 3.5, box.width - 10, 1.5), card.stripe)
    canvas.icon(card.name, picture.centre, picture.width)
    canvas.text(card.name, name, 11 if tall else 9, palette.BRIGHT, CENTRE)
    if not card.usable:
        canvas.tint(box.inset(2, 2), palette.BACKGROUND, 0.65)
    badge = picture.inset(-6, 0)
    if card.cooldown:
        canvas.text(
            str(card.cooldown), badge, badge.height - 2, palette.BRIGHT, CENTRE, outlined=True
        )
    elif card.combo:
        beside = badge._replace(x=badge.x + 22) if tall else badge
        canvas.text("!!", beside, badge.height - 2, palette.GOLD, CENTRE, outlined=True)
