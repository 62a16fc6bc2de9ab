"""The settings, and the rebinding of keys. Each change is saved at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from game.storage.settings import Overlay
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, Choice, Row, choice_among
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.input import keys
from game.ui.input.intents import Intent, Key
from game.ui.scenes.page import PageScene
from game.ui.scenes.scene import Scene, Stack

_VOLUMES = {0: "off"} | {volume: f"{volume}%" for volume in range(10, 101, 10)}
_SPEEDS = {speed: f"{speed:g}×" for speed in (0.5, 0.75, 1.0, 1.5, 2.0, 4.0)}
_MOTIONS = {False: "full", True: "reduced"}
_OVERLAYS = {level: level for level in get_args(Overlay)}


class SettingsScene(PageScene):
    title = "Settings"
    motto = "Each change is saved at once"

    def _rows(self) -> list[Row]:
        stack = self._stack
        return [
            self._choice("Volume", "volume", _VOLUMES, "How loud the sounds are."),
            self._choice("Speed", "speed", _SPEEDS, "How fast each turn is acted out."),
            self._choice(
                "Motion",
                "reduced_motion",
                _MOTIONS,
                "Reduced motion has no screen shake, and nobody hops, lunges or fidgets.",
            ),
            self._choice("Overlay", "overlay", _OVERLAYS, "How much of the AI's mind is shown."),
            self._choice(
                "Hints",
                "hints",
                {True: "shown", False: "hidden"},
                "On a board, your ally shows the move that it expects of you. Hide it for no hint.",
            ),
            Button("Keys", lambda: stack.push(KeysScene(stack, self._look)), "Rebind the keys."),
        ]

    def _choice(self, name: str, field: str, options: Mapping[Any, str], about: str) -> Choice:
        settings = self._stack.settings
        value = getattr(settings, field)
        labels = {value: str(value)} | dict(options) if value not in options else options

        def choose(chosen: Any) -> None:
            setattr(settings, field, chosen)
            self._stack.save_settings()

        return choice_among(name, labels, value, choose, about)


class KeysScene(PageScene):
    title = "Keys"
    motto = "The arrows, Enter, Tab, Esc and the other keys for lists keep their meanings"

    def _rows(self) -> list[Row]:
        about = "Press this, then the new key. If that key is in use, the two swap."
        return [
            Button("Restore the defaults", partial(_bind, self._stack, {}), "Undo every change."),
            *(
                Button(name.capitalize(), partial(self._ask, name), about, keys.label(intent))
                for name, intent in keys.REBINDABLE.items()
            ),
        ]

    def _ask(self, name: str) -> None:
        self._stack.push(_KeyPrompt(self._stack, name))


class _KeyPrompt(Scene):
    translucent = True
    still = True
    raw_keys = True

    def __init__(self, stack: Stack, name: str) -> None:
        self._stack, self._name = stack, name
        self._refused = False

    def handle(self, intent: Intent) -> None:
        match intent:
            case Key("Esc"):
                self._stack.pop()
            case Key(key) if keys.is_free(key):
                _bind(self._stack, keys.changes_with(self._name, key))
                self._stack.pop()
            case Key():
                self._refused = True

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, Box(280, 200, 400, 140))
        widgets.title(canvas, f"Press a key for: {self._name}", Box(292, 218, 376, 28))
        if self._refused:
            words = "That key cannot be bound. Try another."
            canvas.text(words, Box(292, 254, 376, 20), 13, palette.WARM, CENTRE)
        widgets.button(canvas, Box(410, 290, 140, 30), "Cancel", Key("Esc"))


def _bind(stack: Stack, changes: dict[str, str]) -> None:
    stack.settings.keys = changes
    keys.bind(changes)
    stack.save_settings()
