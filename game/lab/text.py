"""How text is written in each kind of output, so that a name from a user's file stays text."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache

from game.storage.errors import one_line

# An underscore inside a word, and a `<` before a space, mean nothing in Markdown.
_MARKUP = re.compile(
    r"[\\`*\[\]|~$]|<(?! )|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE
)


class WithCode(str):
    """The lab's own wording, in which backticks mark code. Any other string is plain text."""


def for_markdown(text: str) -> str:
    """Escape text for a table's cell, or for any other place after the start of a line."""
    if not isinstance(text, WithCode):
        return _escaped(one_line(text))
    pieces = one_line(text).split("`")
    return "`".join(piece if n % 2 else _escaped(piece) for n, piece in enumerate(pieces))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def for_chart(text: str) -> str:
    """Escape dollar signs, since matplotlib reads what is between two as maths."""
    return one_line(text).replace("$", r"\$")


@lru_cache  # An experiment writes the same few names on a million rows.
def for_spreadsheet(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    line = one_line(text)
    return f"'{line}" if line.lstrip().startswith(("=", "+", "-", "@")) else line


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV, in which every string stays text in a spreadsheet."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
