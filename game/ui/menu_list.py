"""A list of buttons and choices that the keyboard and the mouse work alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.ui import palette, widgets
from game.ui.canvas import CENTRE, Canvas
from game.ui.geometry import Box
from game.ui.intents import Command, Intent, Pick

HINTS = [("Arrows", "choose"), ("Enter", "confirm"), ("Mouse", "point and click")]


@dataclass(frozen=True)
class Button:
    name: str
    press: Callable[[], None]


@dataclass
class Choice:
    name: str
    options: Sequence[str]
    index: int = 0


class MenuList:
    def __init__(self, rows: Sequence[Button | Choice]) -> None:
        self.rows = rows
        self.focus = 0

    def handle(self, intent: Intent) -> None:
        on_choice = isinstance(self.rows[self.focus], Choice)
        match intent:
            case Pick(index, step):
                self.focus = index
                self._press(step)
            case Command.CONFIRM:
                self._press(1)
            case Command.LEFT | Command.RIGHT if on_choice:
                self._press(1 if intent is Command.RIGHT else -1)
            case Command.UP | Command.LEFT | Command.PREVIOUS:
                self.focus = (self.focus - 1) % len(self.rows)
            case Command.DOWN | Command.RIGHT | Command.NEXT:
                self.focus = (self.focus + 1) % len(self.rows)

    def hover(self, intent: Intent | None) -> None:
        if isinstance(intent, Pick):
            self.focus = intent.index

    def draw(self, canvas: Canvas, boxes: Sequence[Box]) -> None:
        for index, (row, box) in enumerate(zip(self.rows, boxes, strict=True)):
            lit = index == self.focus
            colour = palette.BRIGHT if lit else palette.TEXT
            widgets.plate(canvas, box, lit)
            canvas.offer(box, Pick(index))
            if isinstance(row, Button):
                canvas.text(row.name, box.inset(8, 0), 16, colour, CENTRE)
                continue
            canvas.text(row.name, Box(box.x + 12, box.y, 48, box.height), 13, palette.MUTED)
            value = Box(box.x + 90, box.y, box.width - 124, box.height)
            canvas.text(row.options[row.index], value, 14, colour, CENTRE)
            for step, x, arrow in ((-1, value.x - 32, "‹"), (1, value.right, "›")):
                handle = Box(x, box.y, 32, box.height)
                canvas.offer(handle, Pick(index, step))
                canvas.text(arrow, handle, 24, palette.GOLD, CENTRE)

    def _press(self, step: int) -> None:
        row = self.rows[self.focus]
        if isinstance(row, Button):
            row.press()
        else:
            row.index = (row.index + step) % len(row.options)
