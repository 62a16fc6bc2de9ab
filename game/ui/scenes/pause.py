"""The menu over a fight."""

from collections.abc import Sequence

from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, MenuList
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.fight.look import Look
from game.ui.fight.view import Term
from game.ui.input.intents import Command, Intent
from game.ui.scenes.help import HelpScene
from game.ui.scenes.scene import ListScene, Stack
from game.ui.scenes.settings import SettingsScene


class PauseScene(ListScene):
    translucent = True
    still = True

    def __init__(self, stack: Stack, look: Look, glossary: Sequence[Term]) -> None:
        self._stack, self._look, self._glossary = stack, look, glossary
        self.list = MenuList(
            [
                Button("Resume", stack.pop),
                Button("Help", self._help),
                Button("Settings", lambda: stack.push(SettingsScene(stack, look))),
                Button("Leave the fight", stack.to_menu),
                Button("Quit the game", stack.quit),
            ]
        )

    def handle(self, intent: Intent) -> None:
        if intent is Command.HELP:
            self._help()
        else:
            super().handle(intent)

    def repeats(self, intent: Intent) -> bool:
        return self.list.repeats(intent)

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, Box(340, 96, 280, 348))
        widgets.title(canvas, "Paused", Box(340, 110, 280, 40))
        self.list.draw(canvas, Box(364, 162, 232, 220).grid(1, len(self.list.rows), gap=8))
        widgets.button(canvas, Box(364, 398, 232, 26), "Full screen", Command.FULL_SCREEN)

    def _help(self) -> None:
        self._stack.push(HelpScene(self._stack, self._look, self._glossary))
