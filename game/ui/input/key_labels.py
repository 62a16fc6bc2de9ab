"""What is printed on each key of the user's own keyboard layout."""

import unicodedata
from functools import cache

import pygame

from game.ui.drawing import fonts

_CHARACTERS = range(0x21, 0x3200)  # Every alphabet up to kana and the Korean letters.
_SCANCODES = range(512)


@cache
def by_scancode() -> dict[int, str]:
    """Keys whose label is unknown, or is in no font, are left out."""
    if not pygame.display.get_init():
        return {}
    typed = _typed()
    is_turkic = "ı" in typed.values()  # noqa: RUF001
    labels = {scancode: _printed(character, is_turkic) for scancode, character in typed.items()}
    fonts.look_for(" ".join(labels.values()))
    return {scancode: label for scancode, label in labels.items() if fonts.can_draw(label)}


def forget_layout() -> None:
    by_scancode.cache_clear()


def _printed(character: str, is_turkic: bool) -> str:
    """A capital, unless that would be some other letter's, as with ß and ς."""
    if unicodedata.category(character).startswith("M"):
        return f"◌{character}"
    if is_turkic and character in "iı":  # noqa: RUF001
        return "İ" if character == "i" else "I"
    capital = character.title()
    return capital if capital.lower() == character else character


def _typed() -> dict[int, str]:
    # pygame has no call for this, but its table of pressed keys looks a keycode up by scancode.
    scancode_of = pygame.key.ScancodeWrapper(_SCANCODES)  # type: ignore[arg-type]
    return {int(scancode_of[code]): chr(code) for code in _CHARACTERS if scancode_of[code]}
