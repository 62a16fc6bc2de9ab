"""The real window: it turns events into intentions, and draws the open scenes."""

from itertools import pairwise

import pygame

from game.ui.controls.explainer import Explainer
from game.ui.drawing.canvas import Canvas
from game.ui.input import key_labels, keys, touch
from game.ui.input.intents import Command, Intent
from game.ui.input.keyboard import Keyboard
from game.ui.scenes.scene import Stack
from game.ui.sound import Speaker

_LONGEST_FRAME = 0.1  # Seconds. After a sleep or a drag, the game does not rush to catch up.
_UNFOCUSED_RATE = 5
_MODE_CHANGE = 0.5  # Seconds for which going full-screen may drop the focus without a pause.


class Window:
    def __init__(self, stack: Stack) -> None:
        self._display, self._keyboard = stack.platform.open_display(), Keyboard()
        key_labels.forget_layout()
        keys.bind(stack.settings.keys)
        self.stack, self._speaker = stack, Speaker()
        self.explainer = Explainer()
        self._focused = True
        self._settling = 0.0
        self._pointer: tuple[int, int] | None = None
        self._touch: touch.Touch | None = None  # The latest.
        self._draw()

    @property
    def frame_rate(self) -> int:
        return self.stack.top.frame_rate if self._focused else _UNFOCUSED_RATE

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.stack.scenes:
            self.advance(clock.tick(self.frame_rate) / 1000)

    def advance(self, seconds: float) -> None:
        """One frame."""
        seconds = min(seconds, _LONGEST_FRAME)
        if self._touch:
            self._touch.seconds += seconds
        events = pygame.event.get()
        for event, following in pairwise([*events, None]):
            if event and not (following and event.type == following.type == pygame.MOUSEMOTION):
                self._hear(event)
            if not self.stack.scenes:
                return
        if repeated := self._keyboard.repeat(seconds, self.stack.top):
            self._obey(repeated)
        self._settling -= seconds
        if not self._focused and self._settling <= 0:
            self.stack.top.lose_focus()
        self.stack.update(0 if self.explainer.is_stepping else seconds)
        self._speaker.play(self.stack.sounds, self.stack.settings.volume)
        self.stack.sounds.clear()
        self._age += seconds
        top = self.stack.top
        has_changed = top is not self._drawn or self.stack.notices[:1] != self._notice
        is_old = self._age >= min(self._lifetime, top.picture_lasts())
        if self.explainer.falls_due(seconds) or events or repeated or has_changed or is_old:
            self._draw()
        self._keyboard.type_into(self.canvas.rect(top.text_field) if top.text_field else None)

    def _draw(self) -> None:
        with self._display.frame() as surface:
            self.canvas = Canvas(surface, self._pointer)
            self.stack.draw(self.canvas)
            self.explainer.draw(self.canvas)
        self._drawn, self._notice, self._age = self.stack.top, self.stack.notices[:1], 0.0
        self._lifetime = self._drawn.picture_lasts()
        self._is_stale = False  # Whether input may since have changed what a click can reach.

    def _hear(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
            self._display.note_maximised(event.type == pygame.WINDOWMAXIMIZED)
        is_touch = getattr(event, "touch", False)  # SDL reports a finger as a mouse.
        match event.type:
            case pygame.QUIT:
                self.stack.quit()
            case pygame.KEYDOWN | pygame.KEYUP | pygame.TEXTINPUT | pygame.TEXTEDITING:
                self._focused |= event.type == pygame.KEYDOWN  # Whatever the desktop has said.
                self._obey(self._keyboard.hear(event, self.stack.top))
            case pygame.MOUSEWHEEL if event.y:
                page = Command.PAGE_UP if event.y > 0 else Command.PAGE_DOWN
                self._obey(page if self.stack.top.repeats(page) else None)
            case pygame.MOUSEBUTTONDOWN if is_touch:
                self._touch_down(event.pos)
            case pygame.MOUSEBUTTONUP if is_touch and self._touch:
                if intent := self._touch.tapped(self._point_at(event.pos, touch.SLACK)):
                    self._click(intent)
                    self._pointer = None
            case touch.CANCELLED if self._touch:
                self._touch.cancel()
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._focused = True
                self._click(self._point_at(event.pos))
            case pygame.MOUSEMOTION:
                intent = self._point_at(event.pos)
                self.explainer.point_at(event.pos)
                self.stack.top.hover(intent)
                if intent and event.buttons[0]:
                    self.stack.top.drag(intent)
                    self._is_stale = True
            case pygame.WINDOWLEAVE:
                self._pointer = None
                self.explainer.dismiss()
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._focused = False
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWRESTORED:
                self._focused = True
            case pygame.KEYMAPCHANGED:
                key_labels.forget_layout()

    def _touch_down(self, pixel: tuple[int, int]) -> None:
        if not self._touch:
            self.stack.notify(touch.ADVICE)
        intent = self._point_at(pixel, touch.SLACK)
        self._focused, self._touch = True, touch.Touch(intent)
        self.explainer.dismiss()
        self.explainer.point_at(pixel)
        self.stack.top.hover(intent)
        if intent and self.stack.top.is_draggable(intent):
            self._touch.cancel()
            self._click(intent)

    def _point_at(self, pixel: tuple[int, int], slack: float = 0) -> Intent | None:
        self._pointer = pixel
        if self._is_stale or self._drawn is not self.stack.top:
            self._draw()
        return self.canvas.intent_at(pixel, slack)

    def _click(self, intent: Intent | None) -> None:
        if intent is not Command.EXPLAIN:
            self.explainer.dismiss()
        self._obey(intent)

    def _obey(self, intent: Intent | None) -> None:
        if intent is Command.FULL_SCREEN:
            self._display.toggle_full_screen()
            self._settling = _MODE_CHANGE
            self._draw()
        elif intent is not None and not self.explainer.takes(intent):
            self.stack.top.handle(intent)
            self._is_stale = True
