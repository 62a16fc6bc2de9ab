"""The one kind of error, and the one kind of warning, that users are meant to see."""

import re
import unicodedata
from collections.abc import Iterable

_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
# Control characters, the marks that reverse the direction of text, and halves of characters.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONG_NAME = 7  # A name of this length is still recognised after two typos.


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


def one_line(text: str) -> str:
    """Text that cannot break or garble the line that shows it."""
    joined = _BREAKS.sub(" ", text.strip("\r\n") or text)
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", joined)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """A message for a name that does not exist, with the one that was meant or else all of them."""
    names, name = list(known), name[:80]
    typos = {each: _edit_distance(_folded(name), _folded(each)) for each in names}
    close = [each for each in names if typos[each] <= _most_typos(each)]
    if close:
        advice = f"did you mean {min(close, key=typos.__getitem__)!r}?"
    else:
        advice = f"choose from: {one_line(', '.join(names))}" if names else "none is defined"
    return f"unknown {kind} {name!r}; {advice}"


def _folded(name: str) -> str:
    """Without case, and with the full-width letters of an input method made plain."""
    return unicodedata.normalize("NFKC", name).casefold()


def _most_typos(name: str) -> int:
    return 2 if len(name) >= _LONG_NAME else 1 if len(name) > 2 else 0


def _edit_distance(typed: str, meant: str) -> int:
    """How many letters were dropped, added, replaced or swapped with the next.

    difflib's ratio will not do: it rates `energy` for `every` above `mpa` for `map`.
    """
    cost = [[i + j for j in range(len(meant) + 1)] for i in range(len(typed) + 1)]
    for i, letter in enumerate(typed, 1):
        for j, wanted in enumerate(meant, 1):
            replaced = cost[i - 1][j - 1] + (letter != wanted)
            cost[i][j] = min(replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1)
            if i > 1 and j > 1 and (typed[i - 2], letter) == (wanted, meant[j - 2]):
                cost[i][j] = min(cost[i][j], cost[i - 2][j - 2] + 1)
    return cost[-1][-1]
