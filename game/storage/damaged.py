"""A damaged file is never overwritten: it is renamed, so that its owner can still mend it."""

from itertools import count
from pathlib import Path

from game.storage.atomic import unwritable


def set_aside(path: Path) -> str:
    """Returns a sentence that says where it went."""
    names = (path.with_suffix(f".damaged-{number}") for number in count(1))
    try:
        aside = path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise unwritable(path, error) from None
    return f"It is kept as {aside.name}."
