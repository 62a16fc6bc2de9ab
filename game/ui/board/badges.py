"""The small marks of a tile. Each has its own place on the rim, and the middle is the figure's.

The top corners hold the order of the strikes, the sides hold tokens, and the foot holds health.
"""

from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, around
from game.ui.drawing.palette import Colour

_HIGH, _TOKEN = 0.21, 0.27  # The sizes of a chip and a token, in tiles.
_LEGIBLE = 12  # On a small tile, a chip takes a little more, to come nearer to this height.
_MOST_PIPS = 8


def _height(cell: Box) -> float:
    return max(cell.height * _HIGH, min(_LEGIBLE, cell.height / 4))


def top_corner(cell: Box, is_left: bool, letters: int = 3) -> Box:
    width = _height(cell) * (1.76 if letters <= 3 else 2.3)
    x = cell.x + 1 if is_left else cell.right - 1 - width
    return Box(x, cell.y + 1, width, _height(cell))


def side(cell: Box, is_left: bool, is_upper: bool = False) -> Box:
    x = cell.x + cell.width * (0.12 if is_left else 0.88)
    y = cell.y + cell.height * (0.36 if is_upper else 0.64)
    return around((x, y), cell.width * _TOKEN, cell.width * _TOKEN)


def foot(cell: Box) -> Box:
    height = _height(cell)
    return Box(cell.x + 3, cell.bottom - height - 1, cell.width - 6, height)


def chip(
    canvas: Canvas, box: Box, words: str, face: Colour, ink: Colour, edge: Colour = palette.INK
) -> None:
    canvas.fill(box, face, radius=3)
    canvas.outline(box, edge, radius=3)
    canvas.text(words, box, box.height * 0.88, ink, CENTRE)


def cross_out(canvas: Canvas, box: Box) -> None:
    canvas.line([(box.x + 1, box.bottom - 2), (box.right - 2, box.y + 1)], palette.BRIGHT, 1.5)


def token(canvas: Canvas, box: Box, icon: str, colour: Colour) -> None:
    canvas.fill(box, palette.INK, radius=5)
    canvas.outline(box, colour, radius=5)
    canvas.icon(icon, box.centre, box.width * 0.72)


def health(canvas: Canvas, plate: Box, now: int, left: int, most: int, colour: Colour) -> None:
    """A number and pips. What is about to be lost is white, and lower than what is `left`."""
    canvas.fill(plate, palette.INK, radius=3)
    size = plate.height * 0.92
    digits = canvas.measure(str(now), size) + 4
    canvas.text(str(now), plate._replace(width=digits), size, palette.BRIGHT, CENTRE)
    bar = Box(plate.x + digits, plate.y, plate.width - digits - 2, plate.height)
    bar = bar.inset(0, plate.height * 0.24)
    if most > _MOST_PIPS or bar.width < 2.5 * most:
        canvas.fill(bar, palette.EDGE)
        for amount, tone in (now, palette.BRIGHT), (min(left, now), colour):
            if amount:
                canvas.fill(bar._replace(width=max(1, bar.width * min(1, amount / most))), tone)
        return
    for number, pip in enumerate(bar.grid(most, gap=1)):
        if number < min(left, now):
            canvas.fill(pip, colour)
        else:
            canvas.fill(
                pip.inset(0, pip.height / 4), palette.BRIGHT if number < now else palette.EDGE
            )
