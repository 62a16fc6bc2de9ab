"""Key bindings. They are scancodes, places on the keyboard, so WASD holds on any layout."""

from collections.abc import Mapping
from functools import cache

import pygame

from game.ui.intents import Command, Intent, Key, Slot

# Each key's scancode, by its name on a US keyboard. The numbers are the USB standard's.
SCANCODES = {
    **{letter: 4 + n for n, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ")},
    **{digit: 30 + n for n, digit in enumerate("1234567890")},
    **{f"F{n}": 57 + n for n in range(1, 13)},
    **{f"Num{digit}": 89 + n for n, digit in enumerate("1234567890")},
    **{"Enter": 40, "Esc": 41, "Backspace": 42, "Tab": 43, "Space": 44, "-": 45, "=": 46},
    **{"[": 47, "]": 48, "\\": 49, ";": 51, "'": 52, "`": 53, ",": 54, ".": 55, "/": 56},
    **{"Right": 79, "Left": 80, "Down": 81, "Up": 82, "Num-": 86, "Num+": 87, "NumEnter": 88},
}

_NAMES = {scancode: name for name, scancode in SCANCODES.items()}

# These cannot be rebound, so that the menus always work.
_FIXED: dict[str, Intent] = {
    "Enter": Command.CONFIRM,
    "NumEnter": Command.CONFIRM,
    "Esc": Command.BACK,
    "Tab": Command.NEXT,
    "Up": Command.UP,
    "Left": Command.LEFT,
    "Down": Command.DOWN,
    "Right": Command.RIGHT,
    "Num-": Command.SLOWER,
    "Num+": Command.FASTER,
}
_DEFAULTS: dict[Intent, str] = {
    Command.UP: "W",
    Command.LEFT: "A",
    Command.DOWN: "S",
    Command.RIGHT: "D",
    Command.WAIT: "Space",
    Command.PREVIOUS: "Q",
    Command.NEXT: "E",
    Command.SLOWER: "-",
    Command.FASTER: "=",
    Command.OVERLAY: "O",
    Command.CHANGE_BOT: "R",
    Command.TAKE_OVER: "T",
    Command.SKIP: "K",
    Command.HELP: "F1",
    Command.FULL_SCREEN: "F11",
    **{Slot(index): key for index, key in enumerate("1234567890ZXCVBN")},
}
# By the names that the settings give them.
REBINDABLE: dict[str, Intent] = {
    **{
        each.name.lower().replace("_", " "): each for each in _DEFAULTS if isinstance(each, Command)
    },
    **{f"action {each.index + 1}": each for each in _DEFAULTS if isinstance(each, Slot)},
}

_bound = dict(_DEFAULTS)
_PRINTABLE_KEYCODES = range(0x21, 0x500)  # Latin, Greek and Cyrillic.


def name_of(scancode: int) -> str:
    return _NAMES.get(scancode, "")


def intent_of(key: str) -> Intent | None:
    return _FIXED.get(key) or next((each for each, its in _bound.items() if its == key), None)


def key_of(intent: Intent) -> str:
    if isinstance(intent, Key):
        return intent.name
    return _bound.get(intent) or next(key for key, its in _FIXED.items() if its == intent)


def is_free(key: str) -> bool:
    return key in SCANCODES and key not in _FIXED


def bind(changes: Mapping[str, str]) -> None:
    """Use the defaults with these changes. One that makes no sense is passed over."""
    _bound.update(_DEFAULTS)
    for name, key in changes.items():
        if name in REBINDABLE and is_free(key):
            _bound.update(_swapped(REBINDABLE[name], key))


def changes_with(name: str, key: str) -> dict[str, str]:
    """All that would differ from the defaults, with this one change more."""
    bound = _bound | _swapped(REBINDABLE[name], key)
    return {n: bound[each] for n, each in REBINDABLE.items() if bound[each] != _DEFAULTS[each]}


def _swapped(intent: Intent, key: str) -> dict[Intent, str]:
    """Whatever had the key gets the old one in exchange, so nothing is left without."""
    return {each: _bound[intent] for each, its in _bound.items() if its == key} | {intent: key}


def label(*intents: Intent) -> str:
    """What is printed on these intents' keys, on the user's own keyboard."""
    return " ".join(
        _local_names().get(SCANCODES[key], key) if len(key) == 1 and not key.isdigit() else key
        for key in map(key_of, intents)
    )


def forget_layout() -> None:
    _local_names.cache_clear()


@cache
def _local_names() -> dict[int, str]:
    if not pygame.display.get_init():
        return {}
    # pygame has no call for this, but its table of pressed keys looks a keycode up by scancode.
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {int(scancode_of[code]): chr(code).upper() for code in _PRINTABLE_KEYCODES}
