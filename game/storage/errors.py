"""The one kind of error that users are meant to see."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """Bad input. The message names the file, the place and the cause."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """A message for a name that does not exist, with the nearest one that does."""
    names = list(known)
    nearest = difflib.get_close_matches(name, names, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from: {', '.join(names)}"
    return f"unknown {kind} {name!r}; {advice if names else 'none is defined'}"
