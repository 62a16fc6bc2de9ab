"""A list of buttons and choices that the keyboard and the mouse work alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.input.intents import Command, Intent, Pick, Remove, Seek

Value = TypeVar("Value")

HINTS = [("Arrows", "choose"), ("Enter", "confirm"), ("Mouse", "point and click")]

_ROW, _GAP = 34, 6
_TALL = 42  # A row as high as this has its value under its name.
_STEPS: dict[Intent, int] = {
    **dict.fromkeys((Command.UP, Command.LEFT, Command.PREVIOUS), -1),
    **dict.fromkeys((Command.DOWN, Command.RIGHT, Command.NEXT), 1),
}
_PAGES: dict[Intent, int] = {Command.PAGE_UP: -1, Command.PAGE_DOWN: 1}
_SIDEWAYS = (Command.LEFT, Command.RIGHT)


@dataclass(frozen=True)
class Button:
    name: str
    press: Callable[[], None]
    about: str = ""
    value: str = ""  # Shown on its right.
    forget: Callable[[], None] | None = None  # If given, the row has a second button for it.


@dataclass(frozen=True)
class Choice:
    name: str
    options: Sequence[str]
    index: int
    choose: Callable[[int], None]
    about: str = ""


Row = Button | Choice


def choice_among(
    name: str,
    labels: Mapping[Value, str],
    chosen: Value,
    choose: Callable[[Value], object],
    about: str,
) -> Choice:
    """A choice of values, each shown by its label."""
    values = list(labels)

    def choose_at(index: int) -> None:
        choose(values[index])

    return Choice(name, list(labels.values()), values.index(chosen), choose_at, about)


class MenuList:
    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.focus = 0
        self._page_size = 0  # The rows on a page, once the list has been drawn in pages.

    def focus_on(self, name: str) -> None:
        """The focus stays where it is if no row has that name."""
        self.focus = next((n for n, row in enumerate(self.rows) if row.name == name), self.focus)

    def handle(self, intent: Intent) -> None:
        last = len(self.rows) - 1
        match intent:
            case Pick(index, step) if index <= last:
                self.focus = index
                self._press(step)
            case Remove(index) if index <= last:
                self.focus = index
                self._forget()
            case Seek(index):
                self.focus = min(index, last)
            case Command.CONFIRM:
                self._press(1)
            case Command.REMOVE:
                self._forget()
            case Command.FIRST | Command.LAST:
                self.focus = 0 if intent is Command.FIRST else last
            case Command.PAGE_UP | Command.PAGE_DOWN:
                self.focus = min(max(0, self.focus + _PAGES[intent] * self._page_size), last)
            case Command.LEFT | Command.RIGHT if isinstance(self.rows[self.focus], Choice):
                self._press(_STEPS[intent])
            case _ if intent in _STEPS:
                self.focus = (self.focus + _STEPS[intent]) % len(self.rows)

    def repeats(self, intent: Intent) -> bool:
        """A held key stops at the end of the list or of a choice, where a new press wraps round."""
        if intent not in _STEPS:
            return intent in _PAGES and self._page_size > 0
        row, step = self.rows[self.focus], _STEPS[intent]
        if intent not in _SIDEWAYS:
            return 0 <= self.focus + step < len(self.rows)
        if isinstance(row, Choice):
            return 0 <= row.index + step < len(row.options)
        return False

    def hover(self, intent: Intent | None) -> None:
        if isinstance(intent, Pick | Remove) and intent.index < len(self.rows):
            self.focus = intent.index

    def draw(self, canvas: Canvas, boxes: Sequence[Box], first: int = 0) -> None:
        for index, box in zip(range(first, len(self.rows)), boxes, strict=False):
            row, lit = self.rows[index], index == self.focus
            colour = palette.BRIGHT if lit else palette.TEXT
            if isinstance(row, Button) and row.forget:
                box = _forget_button(canvas, box, index)
            widgets.plate(canvas, box, lit)
            canvas.offer(box, Pick(index))
            if isinstance(row, Choice):
                _choice(canvas, box, row, index, colour)
            elif row.value and box.height >= _TALL:
                words = Column(box.inset(8, 3))
                canvas.text(row.name, words.take(22), 16, colour, CENTRE)
                canvas.text(row.value, words.rest, 12, palette.GOLD, CENTRE)
            elif row.value:
                _named_value(canvas, box.inset(12, 0), row, colour)
            else:
                canvas.text(row.name, box.inset(8, 0), 16, colour, CENTRE)

    def draw_column(self, canvas: Canvas, box: Box) -> None:
        """A list that is too long for the box comes in pages."""
        room = int((box.height + _GAP) / (_ROW + _GAP))
        cells = box._replace(height=room * (_ROW + _GAP) - _GAP).grid(1, room, _GAP)
        self._page_size = size = room - 1 if len(self.rows) > room else 0
        if not size:
            self.draw(canvas, cells)
            return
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

    def _forget(self) -> None:
        row = self.rows[self.focus]
        if isinstance(row, Button) and row.forget:
            row.forget()


def _forget_button(canvas: Canvas, box: Box, index: int) -> Box:
    """At the right of the row. Returns the room that is left."""
    handle = Box(box.right - 54, box.y, 54, box.height)
    widgets.plate(canvas, handle, canvas.offer(handle, Remove(index)))
    canvas.text("Forget", handle, 11, palette.MUTED, CENTRE)
    return box._replace(width=box.width - handle.width - 4)


def _named_value(canvas: Canvas, box: Box, row: Button, colour: palette.Colour) -> None:
    """However long the name is, it leaves the value up to a third of the row."""
    kept = min(canvas.measure(row.value, 14) + 8, box.width / 3)
    rest = canvas.text(row.name, box._replace(width=box.width - kept), 14, colour)
    canvas.text(row.value, rest._replace(width=rest.width + kept), 14, palette.GOLD, RIGHT)


def _choice(canvas: Canvas, box: Box, row: Choice, index: int, colour: palette.Colour) -> None:
    canvas.text(row.name, Box(box.x + 12, box.y, 76, box.height), 14, colour)
    value = Box(box.x + 116, box.y, box.width - 146, box.height)
    canvas.text(row.options[row.index], value, 14, palette.GOLD, CENTRE)
    for step, x, arrow in ((-1, value.x - 28, "‹"), (1, value.right, "›")):
        handle = Box(x, box.y, 28, box.height)
        canvas.offer(handle, Pick(index, step))
        canvas.text(arrow, handle, 24, colour, CENTRE)
