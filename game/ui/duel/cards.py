"""The action cards, and the prompt above them: what each action costs, does and beats."""

from math import ceil

from game.duel.records.turns import ActionCard, Frame, Option, Stage
from game.ui import keys, palette, widgets
from game.ui.canvas import RIGHT, Canvas
from game.ui.duel.cast import RIVAL
from game.ui.duel.layout import CARDS
from game.ui.geometry import Box, Column
from game.ui.intents import Slot

_NARROW = 95  # A card with less room than this gives up its picture for its name.


def draw_cards(canvas: Canvas, stage: Stage, frame: Frame, lit: str | None, live: bool) -> None:
    """The cards are `live` when a person plays, and then show their keys."""
    boxes = CARDS.grid(max(4, ceil(len(stage.actions) / 2)), 2, gap=3)
    for index, (card, box) in enumerate(zip(stage.actions, boxes, strict=False)):
        option = frame.options[card.name]
        widgets.plate(canvas, box, card.name == lit)
        _face(canvas, box.inset(5, 3), card, option)
        if option.refusal:
            canvas.tint(box.inset(2, 2), palette.BACKGROUND, 0.62)
        if live:
            canvas.offer(box, Slot(index))
            corner = Box(box.right - 25, box.y + 4, 20, 14)
            canvas.text(keys.label(Slot(index)), corner, 12, palette.GOLD, RIGHT, outlined=True)


def _face(canvas: Canvas, box: Box, card: ActionCard, option: Option) -> None:
    (_narrow_heading if box.width < _NARROW else _heading)(canvas, box, card)
    column = Column(Box(box.x, box.y + 25, box.width, 25))
    does = f"{option.damage} damage here" if option.damage else card.does
    if card.beats or option.damage:
        canvas.text(does, column.take(12), 10)
        canvas.text(
            card.beats or "beats nothing",
            column.take(12),
            10,
            palette.GOOD if card.beats else palette.MUTED,
        )
    else:
        canvas.paragraph(does, column.rest, 10)


def _heading(canvas: Canvas, box: Box, card: ActionCard) -> None:
    canvas.icon(card.name, (box.x + 10, box.y + 12), 20)
    canvas.text(card.name, Box(box.x + 25, box.y, box.width - 36, 14), 12, palette.BRIGHT)
    _cost_and_class(canvas, Box(box.x + 25, box.y + 13, box.width - 25, 12), card)


def _narrow_heading(canvas: Canvas, box: Box, card: ActionCard) -> None:
    canvas.text(card.name, Box(box.x, box.y, box.width - 13, 14), 11, palette.BRIGHT)
    _cost_and_class(canvas, Box(box.x, box.y + 13, box.width, 12), card)


def _cost_and_class(canvas: Canvas, row: Box, card: ActionCard) -> None:
    tone = palette.WARM if card.energy < 0 else palette.GOLD if card.energy else palette.MUTED
    rest = canvas.text(f"{card.energy:+}" if card.energy else "0", row, 10, tone)
    canvas.icon("energize", (rest.x, rest.centre[1]), 10)
    canvas.text(card.style, Box(rest.x + 7, rest.y, rest.width - 7, 12), 9, palette.MUTED, RIGHT)


def draw_prompt(canvas: Canvas, box: Box, stage: Stage, frame: Frame, action: str | None) -> None:
    card = next((card for card in stage.actions if card.name == action), None)
    if card is None:
        advice = f"Your turn. {stage.names[RIVAL]} chooses in secret, at the same time."
        canvas.text(advice, box, 13)
        return
    upper, lower = box.grid(1, 2)
    rest = canvas.text(f"{card.name} ({card.style})", upper, 12, palette.GOLD)
    by_range = f" at {'/'.join(stage.distances)} range" if "/" in card.does else ""
    canvas.text(card.does + by_range, rest, 12)
    if refusal := frame.options[card.name].refusal:
        canvas.text(refusal, lower, 11, palette.WARM)
        return
    rest = canvas.text(f"It {card.beats}.", lower, 11, palette.GOOD) if card.beats else lower
    risk = f"Stopped by {', '.join(card.beaten_by)}." if card.beaten_by else "Nothing stops it."
    canvas.text(risk, rest, 11, palette.WARM if card.beaten_by else palette.MUTED)
