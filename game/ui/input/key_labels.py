"""What is printed on each key of the user's own keyboard layout."""

import ctypes
import unicodedata
from functools import cache

import pygame

from game.ui.drawing import fonts

_CHARACTERS = range(0x21, 0x3200)  # Every alphabet up to kana and the Korean letters.
_SCANCODES = range(512)

# The scancodes of each row of keys, by X11's code for the first of them.
_X11_ROWS = {
    10: (*range(30, 40), 45, 46),
    24: (20, 26, 8, 21, 23, 28, 24, 12, 18, 19, 47, 48),
    38: (4, 22, 7, 9, 10, 11, 13, 14, 15, 51, 52, 53),
    51: (49, 29, 27, 6, 25, 5, 17, 16, 54, 55, 56),
    94: (100,),
}
# The accents of X11's dead keys, from dead_grave to dead_iota.
_ACCENTS = dict(enumerate("`´^~¯˘˙¨˚˝ˇ¸˛ͺ", start=0xFE50))  # noqa: RUF001
_CORE_KEYBOARD = 0x100


@cache
def by_scancode() -> dict[int, str]:
    """Keys whose label is unknown, or is in no font, are left out."""
    if not pygame.display.get_init():
        return {}
    typed = _typed() | (_x11_dead_keys() if pygame.display.get_driver() == "x11" else {})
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


def _x11_dead_keys() -> dict[int, str]:
    """On X11, SDL reports a dead key as the US key in its place, so X11 itself is asked."""
    try:
        xlib = ctypes.CDLL("libX11.so.6")
    except OSError:
        return {}
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    xlib.XkbKeycodeToKeysym.restype = ctypes.c_ulong
    if not (display := ctypes.c_void_p(xlib.XOpenDisplay(None))):
        return {}
    state = (ctypes.c_ubyte * 32)()  # An XkbStateRec. Its first byte is the layout in use.
    xlib.XkbGetState(display, _CORE_KEYBOARD, state)
    symbols = {
        scancode: xlib.XkbKeycodeToKeysym(display, keycode, state[0], 0)
        for first, row in _X11_ROWS.items()
        for keycode, scancode in enumerate(row, first)
    }
    xlib.XCloseDisplay(display)
    return {key: _ACCENTS[symbol] for key, symbol in symbols.items() if symbol in _ACCENTS}
