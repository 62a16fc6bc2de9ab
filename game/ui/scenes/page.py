"""A page of the menu: a picture and some words on the left, a list on the right."""

from abc import abstractmethod
from collections.abc import Sequence

from game.ui.controls import menu_list, widgets
from game.ui.controls.menu_list import MenuList, Row
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import CORNER, Box
from game.ui.drawing.night import draw_night
from game.ui.drawing.sprites import BEAT
from game.ui.fight.look import Look
from game.ui.input.intents import Command, Intent
from game.ui.scenes.help import HelpScene
from game.ui.scenes.scene import ListScene, Stack


class PageScene(ListScene):
    """Its rows are made afresh after each input, so they always show the present state."""

    title = ""
    motto = ""
    hints: Sequence[widgets.KeyHint] = menu_list.HINTS

    def __init__(self, stack: Stack, look: Look) -> None:
        self._stack, self._look = stack, look
        self._clock = 0.0
        self.list = MenuList(self._rows())

    def handle(self, intent: Intent) -> None:
        if intent is Command.HELP:
            self._stack.push(HelpScene(self._stack, self._look))
        elif intent is Command.BACK:
            if self is not self._stack.scenes[0]:
                self._stack.pop()
        else:
            self._stack.sounds.add("click")
            self.list.handle(intent)
            self._refresh()

    def repeats(self, intent: Intent) -> bool:
        return self.list.repeats(intent)

    def resume(self) -> None:
        self._refresh()

    def update(self, seconds: float) -> None:
        self._clock += self._stack.settings.idle_time(seconds)

    def picture_lasts(self) -> float:
        return BEAT

    def draw(self, canvas: Canvas) -> None:
        self._draw_page(canvas)
        back, full_screen, help_ = Box(CORNER.x - 70, 4, CORNER.width + 70, 24).grid(3, gap=4)
        widgets.button(canvas, full_screen, "Full screen", Command.FULL_SCREEN)
        widgets.button(canvas, help_, "Help", Command.HELP)
        if self is not self._stack.scenes[0]:
            widgets.button(canvas, back, "Back", Command.BACK)
        widgets.key_hints(canvas, self.hints)

    def _draw_page(self, canvas: Canvas) -> None:
        draw_night(canvas)
        widgets.title(canvas, self.title, Box(0, 34, 960, 64))
        canvas.text(self.motto, Box(0, 98, 960, 22), 15, palette.TEXT, CENTRE)
        self._draw_picture(canvas, Box(48, 144, 480, 250))
        widgets.panel(canvas, words := Box(48, 402, 480, 96))
        about = self.list.rows[self.list.focus].about or self._look.pitch
        column = words.inset(14, 10)
        spare = column.height - 17.5 * len(canvas.wrap(about, column.width, 14))
        canvas.paragraph(about, column.inset(0, max(0, spare / 2 - 1)), 14, palette.TEXT, CENTRE)
        self.list.draw_column(canvas, Box(552, 144, 360, 356))

    def _draw_picture(self, canvas: Canvas, box: Box) -> None:
        self._look.poster(canvas, box, self._clock)

    @abstractmethod
    def _rows(self) -> list[Row]: ...

    def _refresh(self) -> None:
        self.list.rows = self._rows()
        self.list.focus = min(self.list.focus, len(self.list.rows) - 1)
