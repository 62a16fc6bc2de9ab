"""Turns the keyboard's events into intents: presses, repeats of a held key, and typed text."""

import sys
from dataclasses import dataclass

import pygame

from game.ui.input import keys
from game.ui.input.intents import Command, Composing, Intent, Key, Typed
from game.ui.scenes.scene import Scene

_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.05  # Seconds.
_CHORD = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI | pygame.KMOD_MODE
# Only X11 and Wayland send a shortcut's letter as text. The right Alt may be AltGr, which types.
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI
_SHORTCUTS_SEND_TEXT = sys.platform not in ("win32", "darwin")
_HAS_NUM_LOCK = sys.platform != "darwin"


@dataclass
class _Held:
    keycode: int
    intent: Intent
    scene: Scene  # It repeats on no other, so it cannot run through a confirmation.
    wait: float = _FIRST_REPEAT


class Keyboard:
    def __init__(self) -> None:
        self._held: _Held | None = None
        self._field: pygame.Rect | None = None
        self._in_shortcut = self._composing = False
        pygame.key.stop_text_input()  # SDL starts with it on.

    def type_into(self, field: pygame.Rect | None) -> None:
        """Text input is on only for a field. Elsewhere an input method would swallow the keys."""
        if field == self._field:
            return
        if field is None:
            pygame.key.stop_text_input()
            self._composing = False
        else:
            pygame.key.set_text_input_rect(field)  # Its list of candidates opens beside this.
            pygame.key.start_text_input()
        self._field = field

    def hear(self, event: pygame.event.Event, scene: Scene) -> Intent | None:
        match event.type:
            case pygame.KEYDOWN:
                return self._press(event, scene)
            case pygame.KEYUP:
                self._in_shortcut = False
            case pygame.TEXTEDITING if scene.text_field:
                self._composing = bool(event.text)
                return Composing(event.text)
            case pygame.TEXTINPUT if scene.text_field and (
                self._composing or not self._in_shortcut
            ):
                self._composing = False
                return Typed(event.text)
        return None

    def repeat(self, seconds: float, scene: Scene) -> Intent | None:
        """The held key's intent, when it is due again and the scene lets it repeat."""
        held = self._held
        if not (held and held.scene is scene and pygame.key.get_pressed()[held.keycode]):
            self._held = None
            return None
        held.wait -= seconds
        if held.wait > 0 or not scene.repeats(held.intent):
            return None
        held.wait = max(0, held.wait + _NEXT_REPEAT)
        return held.intent

    def _press(self, event: pygame.event.Event, scene: Scene) -> Intent | None:
        modifiers = getattr(event, "mod", 0)  # A posted event may have only a scancode.
        self._in_shortcut = _SHORTCUTS_SEND_TEXT and bool(modifiers & _SHORTCUT)
        self._held = None
        if modifiers & _CHORD or self._composing:  # An input method has its own use for Enter.
            return None
        key = keys.name_of(event.scancode)
        intent = keys.intent_of(key, bool(modifiers & pygame.KMOD_NUM) or not _HAS_NUM_LOCK)
        goes_full_screen = intent is Command.FULL_SCREEN and key in keys.FUNCTION_KEYS
        if scene.raw_keys and not (scene.text_field and goes_full_screen):
            intent = Key(key)
        if intent:
            self._held = _Held(getattr(event, "key", pygame.K_UNKNOWN), intent, scene)
        return intent
