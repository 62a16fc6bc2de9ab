"""Reading the JSON that the game stores."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, ValidationError

from game.storage.errors import refuse_newer
from game.storage.reading import read_whole

MOST_VALUES = 2_000_000  # In a file.

_OPENING = re.compile(rb'\s*\{\s*"version"\s*:\s*([0-9]{1,9})\s*[,}]')

Number = Annotated[float, Field(ge=-1e12, le=1e12)]
NonNegative = Annotated[float, Field(ge=0, le=1e12)]
Share = Annotated[float, Field(ge=0, le=1)]


class Stored(BaseModel):
    """The base of each schema for stored JSON."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return failing_fast(handler(source))


def failing_fast(schema: Any, largest: int | None = None) -> Any:
    """Make a pydantic core schema stop at a collection's first fault, and not list a million.

    With `largest`, it also refuses any number that is further than that from 0.
    """
    kind = schema.get("type") if isinstance(schema, dict) else None
    if kind in ("list", "tuple", "dict"):
        schema["fail_fast"] = True
    elif kind in ("int", "float") and largest:
        schema.update(ge=-largest, le=largest)
    for part in schema.values() if isinstance(schema, dict) else schema:
        if isinstance(part, dict | list):
            failing_fast(part, largest)
    return schema


def read_json(path: Path, kind: str, version: int, most_bytes: int) -> dict[str, Any]:
    """Raises ValueError if the file is damaged, and InputError if it must be left alone."""
    content = read_whole(path, most_bytes)
    require_not_newer(path, kind, content, version)
    # Three bytes of JSON can take eighty in memory, so values are counted before parsing.
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise ValueError(f"it is past the limit of {MOST_VALUES:,} values")
    return parse_json(path, kind, content, version)


def parse_json(path: Path, kind: str, content: bytes, version: int, **hooks: Any) -> dict[str, Any]:
    """`hooks` are for `json.loads`."""
    try:
        tree = json.loads(content, **hooks)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(tree, dict):
        raise ValueError("it is not a JSON object")
    refuse_newer(path, kind, tree.get("version"), version)
    return tree


def require_not_newer(path: Path, kind: str, start: bytes, version: int) -> None:
    """Every format opens with its version, so the rest of a newer one may have any shape."""
    if opening := _OPENING.match(start):
        refuse_newer(path, kind, int(opening[1]), version)


def explain(damage: Exception) -> str:
    """The first thing that is wrong, in one line."""
    if not isinstance(damage, ValidationError):
        return str(damage)[:200]
    first = damage.errors(include_url=False, include_context=False, include_input=False)[0]
    place = ".".join(map(str, first["loc"]))[:100]
    return f"{place}: {first['msg']}" if place else first["msg"]
