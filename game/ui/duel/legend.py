"""The strip over the court: which class beats which, and what the player's weapon adds."""

from game.duel.records.turns import Frame, Stage
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.duel.cast import RIVAL
from game.ui.duel.exchange import cards_of, class_of, listed, victims

_WIDTH, _ROW, _LINE = 560, 28, 16
_MOST_CLASSES, _MOST_CARDS = 3, 2


def class_cycle(stage: Stage) -> list[str]:
    """The classes in an order in which each beats the next, and the last beats the first.

    It is empty if there is no such order, or if there are too many classes to draw.
    """
    if len(stage.styles) > _MOST_CLASSES:
        return []
    beaten: dict[str, set[frozenset[str]]] = {style: set() for style in stage.styles}
    for card in stage.actions:
        beaten[card.style].add(
            frozenset(class_of(stage, name) for name in victims(stage, card.name))
        )
    order = [stage.styles[0]]
    for _ in stage.styles:
        if [len(each) for each in beaten[order[-1]]] != [1]:
            return []
        order += next(iter(beaten[order[-1]]))
    return order[:-1] if order[0] == order[-1] and set(order) == set(stage.styles) else []


def legend_box(stage: Stage, frame: Frame, court: Box) -> Box | None:
    """Where the legend goes. None if there is nothing to say, or no room."""
    rows = bool(class_cycle(stage)) * (_ROW + _LINE) + bool(frame.weapon) * _LINE
    if not rows or court.width < _WIDTH:
        return None
    return Box(court.centre[0] - _WIDTH / 2, court.y + 32, _WIDTH, rows + 6)


def draw_legend(canvas: Canvas, box: Box, stage: Stage, frame: Frame) -> None:
    canvas.fill(box, palette.INK, radius=7)
    canvas.outline(box, palette.EDGE, radius=7)
    column = Column(box.inset(8, 3))
    if order := class_cycle(stage):
        _draw_cycle(canvas, column.take(_ROW), stage, order)
        canvas.text(_other_rules(stage), column.take(_LINE), 12, palette.TEXT, CENTRE)
    if frame.weapon:
        cards = listed(cards_of(stage, frame.weapon))
        words = f"Your {frame.weapon} weapon adds {stage.weapon_bonus} to {cards}."
        untold = f"{stage.names[RIVAL]} is not told."
        canvas.text(f"{words} {untold}", column.rest, 12, palette.GOLD, CENTRE)


def _other_rules(stage: Stage) -> str:
    gains = listed([card.name for card in stage.actions if card.energy > 0], "or")
    costs = listed([card.name for card in stage.actions if card.energy < 0], "or")
    rules = []
    if all(card.cancels for card in stage.actions):
        rules.append("Two of one class cancel.")
    if gains and costs:
        rules.append(f"Gain energy with {gains}, to spend on {costs}.")
    return " ".join(rules)


def _draw_cycle(canvas: Canvas, row: Box, stage: Stage, order: list[str]) -> None:
    canvas.explain(row, "A card stops those that it beats, and deals its damage.")
    parts = [(cards_of(stage, style)[:_MOST_CARDS], style) for style in (*order, order[0])]
    widths = [26 * len(cards) + min(56, canvas.measure(style, 13)) for cards, style in parts]
    gap, x = (row.width - sum(widths)) / len(order), row.x
    for place, ((cards, style), width) in enumerate(zip(parts, widths, strict=True)):
        if place:
            canvas.text("beats", Box(x - gap, row.y, gap, row.height), 12, palette.GOLD, CENTRE)
        for number, name in enumerate(cards):
            canvas.icon(name, (x + 12 + 26 * number, row.centre[1]), 24)
        label = Box(x + 26 * len(cards), row.y, width - 26 * len(cards), row.height)
        canvas.text(style, label, 13, palette.BRIGHT)
        x += width + gap
