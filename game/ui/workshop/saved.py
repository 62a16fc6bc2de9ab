"""Says where a set-up was saved, and how to run it."""

from collections.abc import Mapping
from pathlib import Path

from game.ui import palette, widgets
from game.ui.canvas import Canvas
from game.ui.geometry import Box, Column
from game.ui.intents import Command, Intent
from game.ui.scenes.scene import Scene, Stack

_BOX = Box(110, 100, 740, 340)
_WHERE = (
    "Each is a scenario file, with its bots in a folder of the same name. The command is also at "
    "the top of the file, and the menu now offers the scenario."
)


class SavedScene(Scene):
    translucent = still = True

    def __init__(self, stack: Stack, saved: Mapping[str, tuple[Path, str]]) -> None:
        """`saved` has each side's file and command."""
        self._stack, self.saved = stack, saved

    def handle(self, intent: Intent) -> None:
        if intent in (Command.BACK, Command.CONFIRM):
            self._stack.pop()

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, _BOX, palette.GOLD)
        column = Column(_BOX.inset(20, 12))
        widgets.title(canvas, "Saved", column.take(34))
        canvas.paragraph(_WHERE, column.take(44), 14)
        for name, (path, command) in self.saved.items():
            canvas.text(f"{name}{path.name}", column.take(24), 14, palette.GOLD)
            canvas.paragraph(command, column.take(76), 13, palette.BRIGHT)
        close = Box(_BOX.centre[0] - 60, _BOX.bottom - 40, 120, 28)
        widgets.button(canvas, close, "Close", Command.CONFIRM)
