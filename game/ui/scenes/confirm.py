"""Asks before doing what cannot be undone."""

from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, MenuList
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.scenes.scene import ListScene, Stack


class ConfirmScene(ListScene):
    """It opens on Cancel, so that a second press of Enter does no harm."""

    translucent = True
    still = True

    def __init__(self, stack: Stack, question: str, subject: str, words: str, deed: Button) -> None:
        self._stack, self._deed = stack, deed
        self._question, self._subject, self._words = question, subject, words
        self.list = MenuList([Button("Cancel", stack.pop), Button(deed.name, self._agree)])

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, Box(240, 140, 480, 260), palette.DANGER)
        widgets.title(canvas, self._question, Box(256, 152, 448, 36), palette.DANGER)
        canvas.paragraph(self._subject, Box(256, 200, 448, 62), 16, palette.BRIGHT, CENTRE)
        canvas.paragraph(self._words, Box(264, 264, 432, 72), 13, align=CENTRE)
        self.list.draw(canvas, Box(300, 346, 360, 36).grid(2, gap=16))

    def _agree(self) -> None:
        self._stack.pop()
        self._deed.press()
