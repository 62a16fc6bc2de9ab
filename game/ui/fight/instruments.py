"""Large pictures of one thing in an agent's mind, which can be read on a projector."""

from collections.abc import Callable, Mapping

from game.core.records.fight import AnyRecord
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.drawing.palette import Colour
from game.ui.fight.mind import labelled_bar

Instrument = Callable[[Canvas, Column, AnyRecord, int], None]  # With the size of its text.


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
