"""A fight of any mode, played or watched."""

from typing import TYPE_CHECKING, get_args

from game.storage.settings import Overlay
from game.ui import keys, widgets
from game.ui.canvas import Canvas
from game.ui.geometry import CORNER, OVERLAY
from game.ui.intents import Command, Intent
from game.ui.looks import LOOKS
from game.ui.playback import Playback
from game.ui.scenes.help import HelpScene
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.result import ResultScene
from game.ui.scenes.scene import Scene, Stack

if TYPE_CHECKING:
    from game.ui.playthrough import Playthrough

_LAST_LOOK = 1.2  # Seconds between the final blow and the result.


class FightScene(Scene):
    frame_rate = 60

    def __init__(self, stack: Stack, play: "Playthrough") -> None:
        self.play = play
        self.playback = Playback()
        self._stack, self._look = stack, LOOKS[play.setup.mode]
        self.view = self._look.view(play.record, stack.settings)
        self._since_end = 0.0

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._pause()
        elif intent is Command.HELP:
            self._stack.push(HelpScene(self._stack, self._look))
        elif intent is Command.OVERLAY:
            settings, levels = self._stack.settings, get_args(Overlay)
            settings.overlay = levels[levels.index(settings.overlay) - 1]
            self._stack.save_settings()
        elif self.play.record.over:
            return
        elif self.play.record.watched:
            if self.playback.handle(intent):
                self.step(None)
        elif action := self.view.action_for(intent):
            self.step(action)

    def hover(self, intent: Intent | None) -> None:
        if not self.play.record.watched:
            self.view.hover(intent)

    def lose_focus(self) -> None:
        self._pause()

    def step(self, action: str | None) -> None:
        """The turn is played at once, so no key press ever waits for an animation."""
        self.play.step(action)
        self.view.show_turn()
        self.play.keep()

    def update(self, seconds: float) -> None:
        self.view.update(seconds * self.playback.speed)
        if self.view.busy:
            return
        if self.play.record.over:
            self._since_end += seconds
            if self._since_end < _LAST_LOOK:
                return
            if self.play.record.watched and self.play.record.round < self.play.setup.rounds:
                self._rematch()
            else:
                self._stack.push(ResultScene(self._stack, self.view.verdict(), self._rematch))
        elif self.play.record.watched and self.playback.is_due(seconds):
            self.step(None)

    def draw(self, canvas: Canvas) -> None:
        level = self._stack.settings.overlay
        self.view.draw_headline(canvas)
        with canvas.moved(OVERLAY.width / 2 if level == "off" else 0):
            self.view.draw_fight(canvas)
            if self.play.record.watched:
                self.playback.draw(canvas, self.view.prompt)
        if level != "off":
            self.view.draw_overlay(canvas, full=level == "full")
        overlay, help_, menu = CORNER.grid(3, gap=4)
        widgets.button(canvas, overlay, f"AI: {level}", Command.OVERLAY)
        widgets.button(canvas, help_, "Help", Command.HELP)
        widgets.button(canvas, menu, "Menu", Command.BACK)
        if self.play.record.watched:
            hints = [("Watching", f"{self.play.bot}, a bot, plays in your place")]
        else:
            hints = self.view.hints()
        widgets.hints(canvas, [*hints, (keys.label(Command.FULL_SCREEN), "full screen")])

    def _pause(self) -> None:
        self._stack.push(PauseScene(self._stack, self._look))

    def _rematch(self) -> None:
        self.play.next_round()
        self.view = self._look.view(self.play.record, self._stack.settings)
        self._since_end = 0.0
