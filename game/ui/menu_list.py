"""A list of buttons and choices that the keyboard and the mouse work alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from game.ui import palette, widgets
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.geometry import Box
from game.ui.intents import Command, Intent, Pick, Seek

HINTS = [("Arrows", "choose"), ("Enter", "confirm"), ("Mouse", "point and click")]

_ROW, _GAP = 34, 6


@dataclass(frozen=True)
class Button:
    name: str
    press: Callable[[], None]
    about: str = ""
    value: str = ""  # Shown on its right.


@dataclass(frozen=True)
class Choice:
    name: str
    options: Sequence[str]
    index: int
    choose: Callable[[int], None]
    about: str = ""


Row = Button | Choice


class MenuList:
    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.focus = 0

    def handle(self, intent: Intent) -> None:
        on_choice = isinstance(self.rows[self.focus], Choice)
        match intent:
            case Pick(index, step) if index < len(self.rows):
                self.focus = index
                self._press(step)
            case Seek(index):
                self.focus = min(index, len(self.rows) - 1)
            case Command.CONFIRM:
                self._press(1)
            case Command.LEFT | Command.RIGHT if on_choice:
                self._press(1 if intent is Command.RIGHT else -1)
            case Command.UP | Command.LEFT | Command.PREVIOUS:
                self.focus = (self.focus - 1) % len(self.rows)
            case Command.DOWN | Command.RIGHT | Command.NEXT:
                self.focus = (self.focus + 1) % len(self.rows)

    def hover(self, intent: Intent | None) -> None:
        if isinstance(intent, Pick) and intent.index < len(self.rows):
            self.focus = intent.index

    def draw(self, canvas: Canvas, boxes: Sequence[Box], first: int = 0) -> None:
        for index, box in zip(range(first, len(self.rows)), boxes, strict=False):
            row, lit = self.rows[index], index == self.focus
            colour = palette.BRIGHT if lit else palette.TEXT
            widgets.plate(canvas, box, lit)
            canvas.offer(box, Pick(index))
            if isinstance(row, Choice):
                _choice(canvas, box, row, index, colour)
            elif row.value:
                rest = canvas.text(row.name, box.inset(12, 0), 14, colour)
                canvas.text(row.value, rest, 14, palette.GOLD, RIGHT)
            else:
                canvas.text(row.name, box.inset(8, 0), 16, colour, CENTRE)

    def draw_column(self, canvas: Canvas, box: Box) -> None:
        """A list that is too long for the box comes in pages."""
        room = int((box.height + _GAP) / (_ROW + _GAP))
        cells = box._replace(height=room * (_ROW + _GAP) - _GAP).grid(1, room, _GAP)
        if len(self.rows) <= room:
            self.draw(canvas, cells)
            return
        size = room - 1
        page, pages = self.focus // size, ceil(len(self.rows) / size)
        self.draw(canvas, cells[:size], page * size)
        earlier, middle, later = cells[-1].inset(40, 3).grid(3)
        canvas.text(f"{page + 1} of {pages}", middle, 13, palette.MUTED, CENTRE)
        for handle, step, arrow in ((earlier, -1, "‹"), (later, 1, "›")):
            widgets.plate(canvas, handle, canvas.offer(handle, Seek((page + step) % pages * size)))
            canvas.text(arrow, handle, 24, palette.GOLD, CENTRE)

    def _press(self, step: int) -> None:
        row = self.rows[self.focus]
        if isinstance(row, Button):
            row.press()
        else:
            row.choose((row.index + step) % len(row.options))


def _choice(canvas: Canvas, box: Box, row: Choice, index: int, colour: palette.Colour) -> None:
    canvas.text(row.name, Box(box.x + 12, box.y, 76, box.height), 14, colour)
    value = Box(box.x + 116, box.y, box.width - 146, box.height)
    canvas.text(row.options[row.index], value, 14, palette.GOLD, CENTRE)
    for step, x, arrow in ((-1, value.x - 28, "‹"), (1, value.right, "›")):
        handle = Box(x, box.y, 28, box.height)
        canvas.offer(handle, Pick(index, step))
        canvas.text(arrow, handle, 24, colour, CENTRE)
