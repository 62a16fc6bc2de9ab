"""The one kind of error, and the one kind of warning, that users are meant to see."""

import difflib
import re
from collections.abc import Iterable


class InputError(Exception):
    """Bad input. The message names the file, the place and the cause."""


class InputWarning(UserWarning):
    """Input that can be used, but a part of which cannot work as it was meant to."""


def refuse_newer(source: object, kind: str, given: object, latest: int) -> None:
    """Call this before looking at anything else in a file, since all else may have changed."""
    number = re.match(r"[0-9]{1,9}(\.[0-9]{1,9})?", str(given))
    if number and float(number[0]) > latest:
        raise InputError(
            f"{source}: {kind} format {number[0]} is from a newer Adaptive Arena; "
            f"this one reads up to {latest}"
        )


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """A message for a name that does not exist, with the nearest one that does."""
    names, name = list(known), name[:80]
    nearest = difflib.get_close_matches(name, names, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from: {', '.join(names)}"
    return f"unknown {kind} {name!r}; {advice if names else 'none is defined'}"
