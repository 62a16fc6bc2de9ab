"""A parser whose errors are `InputError`s, and the types of the flags' values."""

import argparse
import re
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

from game.storage.errors import InputError, InputWarning

_ONLY_ONCE = {
    "agent": "to compare two agents, use --versus; for more, use `evaluate`",
    "versus": "to compare more than two agents, use `evaluate`",
    "bot": "for several in turn, write --bot melee,ranged --rounds 2, or use `evaluate`",
}


class _StoreOnce(argparse.Action):
    """argparse would drop the first of two values without a word."""

    def __call__(
        self, parser: Any, namespace: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        given = vars(namespace).setdefault("given", {})
        if given.setdefault(self.dest, value) != value:
            if self.dest in _ONLY_ONCE:
                raise InputError(f"{flag} is given twice; {_ONLY_ONCE[self.dest]}")
            warnings.warn(f"{flag} is given twice, so the last counts", InputWarning, stacklevel=1)
        setattr(namespace, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _StoreOnce)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,19}", text) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"expected {least} to {most:,}, not {text!r}")
        return int(text)

    return parse


def picture_size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"([0-9]{3,4})[x×]([0-9]{3,4})", text.lower())
    if not sides or not (320 <= int(sides[1]) <= 7680 and 180 <= int(sides[2]) <= 4320):
        raise argparse.ArgumentTypeError(f"expected 320x180 to 7680x4320, not {text!r}")
    return int(sides[1]), int(sides[2])


def assignment(text: str) -> tuple[str, str]:
    key, sign, value = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE, not {text!r}")
    return key, value
