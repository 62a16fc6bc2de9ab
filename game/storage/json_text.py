"""Reading the JSON that the game stores, within limits and whatever has happened to it."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.storage.errors import refuse_newer
from game.storage.reading import in_words, is_present, read_start, read_whole

MOST_BYTES = 20_000_000  # To parse at once.
MOST_DEPTH = 20
LONGEST_COLLECTION = 10_000
LARGEST_NUMBER = 10**15

_NUMBERS, _COLLECTIONS = {int, float}, {list, dict}
_OPENING = re.compile(rb'\s*\{\s*"version"\s*:\s*([0-9]{1,9})\s*[,}]')


def require_not_newer(path: Path, kind: str, version: int) -> None:
    """Every format opens with its version, so the rest may have any shape and size."""
    if is_present(path) and (opening := _OPENING.match(read_start(path, 100))):
        refuse_newer(path, kind, int(opening[1]), version)


def read_json(path: Path, kind: str, version: int, most_bytes: int, most_values: int) -> Any:
    """Raises ValueError if the file is damaged, and InputError if it must be left alone."""
    require_not_newer(path, kind, version)
    tree = parse(read_whole(path, most_bytes), most_values)
    if isinstance(tree, dict):
        refuse_newer(path, kind, tree.get("version"), version)
    require_tame(tree)
    return tree


def parse(content: bytes, most_values: int) -> Any:
    require_parsable(content, most_values)
    try:
        return json.loads(content)
    except RecursionError:
        raise _too_deep() from None


def require_parsable(content: bytes, most_values: int) -> None:
    """Two bytes of JSON can become ninety in memory, so the values are counted beforehand."""
    if len(content) > MOST_BYTES or sum(map(content.count, (b",", b"[", b"{"))) > most_values:
        raise ValueError(
            f"it is past the limit of {in_words(MOST_BYTES)} or {most_values:,} values"
        )


def require_tame(tree: Any) -> None:
    """Raises ValueError for nesting, lists and numbers far beyond any that the game writes."""
    level = [tree]
    for _ in range(MOST_DEPTH):
        # A replay has millions of values, and `isinstance` takes several times as long as `type`.
        if not all(abs(value) <= LARGEST_NUMBER for value in level if type(value) in _NUMBERS):
            raise ValueError("it holds a number that is out of range")
        collections = [value for value in level if type(value) in _COLLECTIONS]
        if max(map(len, collections), default=0) > LONGEST_COLLECTION:
            raise ValueError(f"it is past the limit of {LONGEST_COLLECTION:,} entries")
        level = []
        for each in collections:
            level += each.values() if type(each) is dict else each
    if level:
        raise _too_deep()


def failing_fast(schema: Any) -> Any:
    """Make a pydantic core schema stop at the first fault. A million would fill the memory."""
    if isinstance(schema, dict) and schema.get("type") in ("list", "tuple", "dict"):
        schema["fail_fast"] = True
    for part in schema.values() if isinstance(schema, dict) else schema:
        if isinstance(part, dict | list):
            failing_fast(part)
    return schema


def explain(damage: Exception) -> str:
    """The first thing that is wrong, in one line."""
    if not isinstance(damage, ValidationError):
        return str(damage)[:200]
    first = damage.errors(include_url=False, include_context=False, include_input=False)[0]
    place = ".".join(map(str, first["loc"]))[:100]
    return f"{place}: {first['msg']}" if place else first["msg"]


def _too_deep() -> ValueError:
    return ValueError(f"it is past the limit of {MOST_DEPTH} levels of nesting")
