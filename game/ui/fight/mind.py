"""The parts of which both agents' overlays are made, and their instruments in the tour."""

from collections.abc import Callable, Mapping, Sequence

from game.core.records.fight import AnyRecord
from game.modes import MODES
from game.ui.drawing import palette
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column, Point
from game.ui.drawing.palette import Colour

Instrument = Callable[[Canvas, Column, AnyRecord, int], None]  # With the size of its text.


def agent_label(record: AnyRecord) -> str:
    labels = {each.name: f"{each.name} ({each.label})" for each in MODES[record.mode].agents}
    return labels.get(record.agent, record.agent)


def labelled_bar(
    canvas: Canvas, box: Box, name: str, number: str, share: float, colour: Colour, size: int = 10
) -> None:
    canvas.fill(box, palette.BACKGROUND)
    canvas.tint(box._replace(width=box.width * share), colour, 0.45)
    canvas.fill(Box(box.x, box.bottom - 1.5, box.width * share, 1.5), colour)
    tone = palette.BRIGHT if share >= 0.05 else palette.MUTED
    room = box.width - canvas.measure(number, size) - 7
    canvas.text(name, Box(box.x + 3, box.y, room, box.height), size, tone)
    canvas.text(number, box.inset(2, 0), size, tone, RIGHT)


def framed(canvas: Canvas, box: Box, title: str, note: str, colour: Colour, about: str) -> Box:
    """Returns the room under its title."""
    canvas.fill(box, palette.BACKGROUND, radius=4)
    canvas.outline(box, colour, radius=4)
    canvas.explain(box, about)
    column = Column(box.inset(5, 1))
    rest = canvas.text(title, column.take(16), 12, colour)
    canvas.text(note, rest, 10, palette.MUTED, RIGHT)
    return column.rest


def arrow(canvas: Canvas, points: Sequence[Point], colour: Colour) -> None:
    """It ends upright."""
    (_, start), (x, y) = points[-2:]
    back = y - 5 if y > start else y + 5
    canvas.line([*points[:-1], (x, back)], colour, 1.5)
    canvas.polygon([(x - 4, back), (x + 4, back), (x, y)], colour)


def heading(canvas: Canvas, column: Column, words: str, size: int) -> None:
    canvas.text(words, column.take(1.7 * size), size, palette.AGENT)


def sentence(
    canvas: Canvas, column: Column, words: str, size: int, colour: Colour = palette.BRIGHT
) -> None:
    column.take(canvas.paragraph(words, column.rest, size, colour) + size / 3)


def bars(
    canvas: Canvas,
    column: Column,
    shares: Mapping[str, float],
    colour_of: Callable[[str], Colour],
    size: int,
    form: str = "{:.0%}",
) -> Box:
    """Returns the room that they take."""
    box = column.take(min(column.rest.height, 1.8 * size * len(shares)))
    for (name, share), row in zip(shares.items(), box.grid(1, len(shares) or 1, 3), strict=False):
        labelled_bar(canvas, row, name, form.format(share), share, colour_of(name), size)
    return box
