"""Key bindings. They are scancodes, places on the keyboard, so WASD holds on any layout."""

from collections.abc import Mapping

from game.ui.input import key_labels
from game.ui.input.intents import Command, Intent, Key, Slot

FUNCTION_KEYS = {f"F{n}": 57 + n for n in range(1, 13)}
# Each key's scancode, by its name on a US keyboard. The numbers are the USB standard's.
SCANCODES = {
    **{letter: 4 + n for n, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ")},
    **{digit: 30 + n for n, digit in enumerate("1234567890")},
    **FUNCTION_KEYS,
    **{f"Num{digit}": 89 + n for n, digit in enumerate("1234567890")},
    **{"Enter": 40, "Esc": 41, "Backspace": 42, "Tab": 43, "Space": 44, "-": 45, "=": 46},
    **{"[": 47, "]": 48, "\\": 49, ";": 51, "'": 52, "`": 53, ",": 54, ".": 55, "/": 56},
    **{"Right": 79, "Left": 80, "Down": 81, "Up": 82, "Num-": 86, "Num+": 87, "NumEnter": 88},
    **{"Home": 74, "PageUp": 75, "Delete": 76, "End": 77, "PageDown": 78, "Num.": 99},
    **{"Num/": 84, "Num*": 85, "<": 100},  # The last is beside the left Shift, outside the US.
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
    "PageUp": Command.PAGE_UP,
    "PageDown": Command.PAGE_DOWN,
    "Home": Command.FIRST,
    "End": Command.LAST,
    "Delete": Command.REMOVE,
}
# The keys that the keypad stands for, with Num Lock on and off.
_KEYPAD_DIGITS = {f"Num{digit}": digit for digit in "1234567890"}
_KEYPAD_MOVES = {
    **{"Num8": "Up", "Num4": "Left", "Num2": "Down", "Num6": "Right", "Num.": "Delete"},
    **{"Num7": "Home", "Num1": "End", "Num9": "PageUp", "Num3": "PageDown"},
}
_DEFAULTS: dict[Intent, str] = {
    Command.UP: "W",
    Command.LEFT: "A",
    Command.DOWN: "S",
    Command.RIGHT: "D",
    Command.WAIT: "Space",
    Command.UNDO: "U",
    Command.HINT: "H",
    Command.PREVIOUS: "Q",
    Command.NEXT: "E",
    Command.SLOWER: "-",
    Command.FASTER: "=",
    Command.OVERLAY: "O",
    Command.EXPLAIN: "I",
    Command.CHANGE_BOT: "R",
    Command.TAKE_OVER: "T",
    Command.SKIP: "K",
    Command.EXPORT: "G",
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


def name_of(scancode: int) -> str:
    return _NAMES.get(scancode, "")


def intent_of(key: str, num_lock: bool = True) -> Intent | None:
    """A key of the keypad that has no binding of its own acts as the key that it stands for."""
    meanings = {its: intent for intent, its in _bound.items()} | _FIXED
    twin = (_KEYPAD_DIGITS if num_lock else _KEYPAD_MOVES).get(key, key)
    return meanings.get(key) or meanings.get(twin)


def key_of(intent: Intent) -> str:
    if isinstance(intent, Key):
        return intent.name
    intent = Command.BACK if intent is Command.MENU else intent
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
    local = key_labels.by_scancode()
    return " ".join(
        local.get(SCANCODES[key], key) if len(key) == 1 and not key.isdigit() else key
        for key in map(key_of, intents)
    )
