"""Groups of small sliders, choices and buttons, which the keyboard and the mouse work alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeVar

from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, Choice, MenuList, Row, choice_among
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.drawing.palette import Colour
from game.ui.input.intents import Command, Intent, MoveSlider, Pick

Stop = TypeVar("Stop")

_HEADING, _ROW = 20, 25
_NAME, _VALUE = 82, 42  # Widths, on either side of a slider's track.


@dataclass(frozen=True)
class Slider(Choice):
    """A choice among ordered values, which does not wrap round."""

    shown: str = ""  # The present value, which may lie between two stops.
    colour: Colour = palette.AGENT


def slider(
    name: str,
    stops: Sequence[Stop],
    index: int,
    text: str,
    choose: Callable[[Stop], object],
    about: str,
    colour: Colour = palette.AGENT,
) -> Slider:
    def choose_stop(index: int) -> None:
        choose(stops[index])

    return Slider(name, [*map(str, stops)], index, choose_stop, about, text, colour)


def share_slider(
    name: str, share: float, choose: Callable[[float], object], about: str, colour: Colour
) -> Slider:
    """From 0% to 100%, in twentieths."""
    stops = [step / 20 for step in range(21)]
    return slider(name, stops, round(20 * share), f"{share:.0%}", choose, about, colour)


def choice(
    name: str, options: Sequence[str], chosen: str, choose: Callable[[str], object], about: str
) -> Choice:
    return choice_among(name, {each: each for each in options}, chosen, choose, about)


@dataclass(frozen=True)
class Group:
    title: str
    colour: Colour
    rows: Sequence[Row]
    box: Box  # Groups with the same box share it, from the top down.


class Controls(MenuList):
    def __init__(self) -> None:
        super().__init__([])
        self._groups: Sequence[Group] = ()
        self._held: int | None = None  # The row of the slider that was clicked last.

    @property
    def about(self) -> str:
        return self.rows[self.focus].about

    def show(self, groups: Sequence[Group]) -> None:
        self._groups = groups
        self.rows = [row for group in groups for row in group.rows]
        self.focus = min(self.focus, len(self.rows) - 1)

    def handle(self, intent: Intent) -> None:
        starts = [0, *accumulate(len(group.rows) for group in self._groups[:-1])]
        self._held = None
        match intent:
            case MoveSlider(index, _):
                self._held = index
                self.drag(intent)
            case Command.NEXT:
                self.focus = next((start for start in starts if start > self.focus), 0)
            case Command.PREVIOUS:
                self.focus = max((s for s in starts if s < self.focus), default=starts[-1])
            case Command.LEFT | Command.RIGHT if isinstance(self.rows[self.focus], Button):
                pass
            case _:
                super().handle(intent)

    def hover(self, intent: Intent | None) -> None:
        super().hover(Pick(intent.index) if isinstance(intent, MoveSlider) else intent)

    def drag(self, intent: Intent) -> None:
        """Only the slider that was clicked follows, so a shaky hand moves no other."""
        if isinstance(intent, MoveSlider) and intent.index == self._held:
            self.focus, row = intent.index, self.rows[intent.index]
            if isinstance(row, Slider) and intent.stop != row.index:
                row.choose(intent.stop)

    def draw_groups(self, canvas: Canvas) -> None:
        number, columns = 0, {group.box: Column(group.box) for group in self._groups}
        for group in self._groups:
            sharing = [each for each in self._groups if each.box == group.box]
            room = group.box.height - (_HEADING + 8) * len(sharing) + 4
            pitch = min(_ROW, room / sum(len(each.rows) for each in sharing))
            whole = columns[group.box].take(_HEADING + 8 + pitch * len(group.rows))
            widgets.panel(canvas, whole._replace(height=whole.height - 4))
            column = Column(whole.inset(3, 1))
            canvas.text(group.title, column.take(_HEADING).inset(4, 0), 13, group.colour)
            for row in group.rows:
                _draw_row(canvas, column.take(pitch), row, number, number == self.focus)
                number += 1

    def _press(self, step: int) -> None:
        row = self.rows[self.focus]
        if not isinstance(row, Slider) or 0 <= row.index + step < len(row.options):
            super()._press(step)


def _draw_row(canvas: Canvas, box: Box, row: Row, number: int, lit: bool) -> None:
    colour = palette.BRIGHT if lit else palette.TEXT
    if lit or isinstance(row, Button):
        widgets.plate(canvas, box.inset(0, 1), lit)
    if isinstance(row, Button):
        canvas.offer(box, Pick(number))
        canvas.text(row.name, box.inset(4, 0), 12, colour, CENTRE)
        return
    name = canvas.text(row.name, Box(box.x + 5, box.y, _NAME - 6, box.height), 12, colour)
    if isinstance(row, Slider):
        _draw_slider(canvas, box, row, number)
        return
    value = Box(name.x, box.y, box.right - name.x, box.height)
    canvas.text(row.options[row.index], value.inset(16, 0), 12, palette.GOLD, CENTRE)
    for half, step, arrow in zip(value.grid(2), (-1, 1), "‹›", strict=True):
        canvas.offer(half, Pick(number, step))
        canvas.text(arrow, half.inset(5, 0), 20, colour, max(0, step))


def _draw_slider(canvas: Canvas, box: Box, row: Slider, number: int) -> None:
    track = Box(box.x + _NAME + 4, box.centre[1] - 2, box.width - _NAME - _VALUE - 10, 4)
    last = len(row.options) - 1
    pitch = track.width / max(1, last)
    canvas.offer(box, MoveSlider(number, row.index))
    for stop in range(last + 1):
        spare = 10 * (stop == 0), 10 * (stop == last)
        left = track.x + pitch * (stop - 0.5) - spare[0]
        canvas.offer(Box(left, box.y, pitch + sum(spare), box.height), MoveSlider(number, stop))
    widgets.meter(canvas, track, row.index / max(1, last), row.colour)
    canvas.fill(Box(track.x + pitch * row.index - 3, track.y - 5, 6, 14), palette.BRIGHT, radius=2)
    value = Box(box.right - _VALUE - 4, box.y, _VALUE, box.height)
    canvas.text(row.shown, value, 12, palette.GOLD, RIGHT)
