"""Typing a player's name or a seed, with the keyboard, an input method or the mouse."""

import string
from collections.abc import Callable, Iterable

from game.storage.errors import InputError
from game.storage.players import clean_name
from game.storage.save_format import LONGEST_NAME
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.input.intents import Composing, Intent, Key, Typed
from game.ui.scenes.scene import Scene, Stack

_FIELD = Box(244, 184, 472, 44)
_SIZE = 22
_SEED_DIGITS = 18


class NamingScene(Scene):
    translucent = True
    still = True
    raw_keys = True
    text_field = _FIELD
    title = "Your name"

    def __init__(self, stack: Stack, choose: Callable[[str], None]) -> None:
        self._stack, self._choose = stack, choose
        self._name = self._composing = ""

    def handle(self, intent: Intent) -> None:
        match intent:
            case Composing(text):
                self._composing = text
            case Typed(text):
                self._name, self._composing = self._tidied(self._name + text), ""
            case Key("Backspace"):
                self._name = self._name[:-1]
            case Key("Enter" | "NumEnter") if self._name:
                try:
                    self._choose(clean_name(self._name))
                except InputError as error:
                    self._stack.notify(str(error))
            case Key("Esc"):
                self._stack.pop()

    def repeats(self, intent: Intent) -> bool:
        return intent == Key("Backspace")  # The system repeats the letters.

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, Box(220, 120, 520, 300))
        widgets.title(canvas, self.title, Box(220, 132, 520, 40))
        self._draw_field(canvas)
        for letter, box in self._keys(Box(244, 244, 472, 104)):
            widgets.plate(canvas, box, canvas.offer(box, Typed(letter)))
            canvas.text(letter, box, 15, palette.TEXT, CENTRE)
        cancel, delete, done = Box(244, 366, 472, 32).grid(3, gap=8)
        widgets.button(canvas, cancel, "Cancel", Key("Esc"))
        widgets.button(canvas, delete, "Delete", Key("Backspace"))
        widgets.button(canvas, done, "Done", Key("Enter"))

    def _tidied(self, text: str) -> str:
        return text.lstrip()[:LONGEST_NAME]

    def _keys(self, box: Box) -> Iterable[tuple[str, Box]]:
        letters = string.ascii_lowercase if self._name else string.ascii_uppercase
        return zip(letters, box.grid(9, 3, 4), strict=False)

    def _draw_field(self, canvas: Canvas) -> None:
        """A name that is too long shows its end, where the typing is."""
        canvas.fill(_FIELD, palette.INK, radius=4)
        room = _FIELD.inset(10, 0)
        shown = f"{self._name}[{self._composing}]" if self._composing else f"{self._name}_"
        while len(shown) > 2 and canvas.measure(shown, _SIZE) > room.width:
            shown = f"…{shown[2:]}"
        canvas.text(shown, room, _SIZE, palette.BRIGHT, CENTRE)


class NumberScene(NamingScene):
    title = "Seed"

    def _tidied(self, text: str) -> str:
        return "".join(each for each in text if each in string.digits)[:_SEED_DIGITS]

    def _keys(self, box: Box) -> Iterable[tuple[str, Box]]:
        return zip(string.digits, box.grid(5, 2, 4), strict=True)
