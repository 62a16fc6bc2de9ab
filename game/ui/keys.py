"""Key bindings. They are scancodes, places on the keyboard, so WASD holds on any layout."""

from functools import cache

import pygame

from game.ui.intents import Command, Intent, Slot

# Each key's scancode, by its name on a US keyboard. The numbers are the USB standard's.
SCANCODES = {
    **{letter: 4 + n for n, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ")},
    **{digit: 30 + n for n, digit in enumerate("1234567890")},
    **{"Enter": 40, "Esc": 41, "Tab": 43, "Space": 44, "-": 45, "=": 46, "F1": 58, "F11": 68},
    **{"Right": 79, "Left": 80, "Down": 81, "Up": 82, "Num-": 86, "Num+": 87, "NumEnter": 88},
}

# The first key of each is the one shown on screen.
BINDINGS: dict[Intent, tuple[str, ...]] = {
    Command.UP: ("W", "Up"),
    Command.LEFT: ("A", "Left"),
    Command.DOWN: ("S", "Down"),
    Command.RIGHT: ("D", "Right"),
    Command.CONFIRM: ("Enter", "NumEnter"),
    Command.BACK: ("Esc",),
    Command.HELP: ("F1",),
    Command.FULL_SCREEN: ("F11",),
    Command.WAIT: ("Space",),
    Command.PREVIOUS: ("Q",),
    Command.NEXT: ("E", "Tab"),
    Command.SLOWER: ("-", "Num-"),
    Command.FASTER: ("=", "Num+"),
    Command.OVERLAY: ("O",),
    **{Slot(index): (key,) for index, key in enumerate("1234567890ZXCVBN")},
}

_INTENTS = {SCANCODES[key]: intent for intent, keys in BINDINGS.items() for key in keys}
_PRINTABLE_KEYCODES = range(0x21, 0x500)  # Latin, Greek and Cyrillic.


def intent_of(scancode: int) -> Intent | None:
    return _INTENTS.get(scancode)


def label(*intents: Intent) -> str:
    """What is printed on these intents' keys, on the user's own keyboard."""
    keys = [BINDINGS[intent][0] for intent in intents]
    return " ".join(k if k.isdigit() else _local_names().get(SCANCODES[k], k) for k in keys)


def forget_layout() -> None:
    _local_names.cache_clear()


@cache
def _local_names() -> dict[int, str]:
    if not pygame.display.get_init():
        return {}
    # pygame has no call for this, but its table of pressed keys looks a keycode up by scancode.
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {int(scancode_of[code]): chr(code).upper() for code in _PRINTABLE_KEYCODES}
