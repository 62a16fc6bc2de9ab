"""A mode's rules and overlay, in plain words."""

from game.ui import palette, widgets
from game.ui.canvas import Canvas
from game.ui.geometry import Box, Column
from game.ui.intents import Command, Intent
from game.ui.look import Look
from game.ui.scenes.scene import Scene, Stack


class HelpScene(Scene):
    translucent = True
    still = True

    def __init__(self, stack: Stack, look: Look) -> None:
        self._stack, self._look = stack, look

    def handle(self, intent: Intent) -> None:
        if intent in (Command.BACK, Command.HELP, Command.CONFIRM):
            self._stack.pop()

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, Box(24, 20, 912, 500))
        boxes = Box(48, 36, 864, 440).grid(len(self._look.help), gap=24)
        for box, (title, topics) in zip(boxes, self._look.help.items(), strict=True):
            column = Column(box)
            canvas.text(title, column.take(32), 20, palette.GOLD)
            for heading, words in topics.items():
                canvas.text(heading, column.take(21), 15, palette.AGENT)
                column.take(canvas.paragraph(words, column.rest, 13) + 12)
        widgets.button(canvas, Box(410, 480, 140, 28), "Close", Command.BACK)
