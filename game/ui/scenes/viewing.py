"""The screen around one fight, live or replayed."""

from abc import abstractmethod
from typing import get_args

from game.core.records.fight import AnyRecord
from game.storage.settings import Overlay
from game.ui.controls import widgets
from game.ui.controls.playback import Playback
from game.ui.controls.widgets import KeyHint
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import CORNER, OVERLAY, PROMPT, UNDER_OVERLAY, Box
from game.ui.input import keys
from game.ui.input.intents import Command, Intent
from game.ui.looks import LOOKS
from game.ui.scenes.help import HelpScene
from game.ui.scenes.scene import Scene, Stack

_LEVELS = "How much of the AI's mind to show: the simple story, the paper's full working, or none."


class ViewingScene(Scene):
    frame_rate = 60
    back_button = "Menu", Command.MENU

    def __init__(self, stack: Stack, record: AnyRecord) -> None:
        self.playback = Playback()
        self._stack, self._look = stack, LOOKS[record.mode].against(record.agent)
        self.view = self._look.view(record, stack.settings)

    def handle(self, intent: Intent) -> None:
        if intent is Command.HELP:
            self._stack.push(HelpScene(self._stack, self._look, self.view.glossary()))
        elif intent is Command.OVERLAY:
            settings, levels = self._stack.settings, get_args(Overlay)
            settings.overlay = levels[(levels.index(settings.overlay) + 1) % len(levels)]
            self._stack.save_settings()

    def repeats(self, intent: Intent) -> bool:
        return not self.view.record.watched and intent in self.view.preview_steps

    def update(self, seconds: float) -> None:
        pace = self.playback.speed if self.view.record.watched else 1
        self._stack.sounds |= self.view.update(seconds * pace * self._stack.settings.speed)

    def picture_lasts(self) -> float:
        return self.view.picture_lasts(self.playback.paused)

    def draw(self, canvas: Canvas) -> None:
        level = self._stack.settings.overlay
        with canvas.moved(self._stage_shift):
            self.view.draw_fight(canvas)
            if self.view.record.watched:
                self._draw_controls(canvas, self.playback.draw(canvas, PROMPT))
        self._draw_headline(canvas)
        if level != "off":
            self.view.draw_cached_overlay(canvas, full=level == "full")
        overlay, help_, back = CORNER.grid(3, gap=4)
        widgets.button(canvas, overlay, f"AI: {level}", Command.OVERLAY)
        widgets.button(canvas, help_, "Help", Command.HELP)
        widgets.button(canvas, back, *self.back_button)
        canvas.explain(overlay, _LEVELS)
        self._draw_key_hints(canvas)

    @property
    def _stage_shift(self) -> float:
        """With no overlay, the fight moves to the middle of the window."""
        return OVERLAY.width / 2 if self._stack.settings.overlay == "off" else 0

    @property
    def _hint_row(self) -> Box:
        """What the prompt leaves of the bottom line."""
        x, y, width, height = UNDER_OVERLAY
        return Box(x + self._stage_shift, y, width - self._stage_shift, height)

    def _draw_key_hints(self, canvas: Canvas) -> None:
        """There is room for the first. The rest are its explanation."""
        explain = keys.label(Command.EXPLAIN), "explanations"
        hints = [*self._key_hints(), explain, (keys.label(Command.FULL_SCREEN), "full screen")]
        widgets.key_hints(
            canvas, [explain] if self._stage_shift else [hints[0], explain], self._hint_row
        )
        canvas.explain(self._hint_row, " ".join(f"{key}: {meaning}." for key, meaning in hints))

    def _draw_headline(self, canvas: Canvas) -> None:
        self.view.draw_headline(canvas)

    @abstractmethod
    def _draw_controls(self, canvas: Canvas, box: Box) -> None:
        """Beside the playback's own."""

    @abstractmethod
    def _key_hints(self) -> list[KeyHint]: ...
