"""Player saves: one readable JSON file each, holding what the agents know and the latest fights.

A file's name is derived from the player's, never taken from it, so any text is a safe name.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, NonNegativeInt

from game.storage.atomic import unwritable, write_atomically
from game.storage.errors import InputError
from game.storage.folders import user_files, user_folder
from game.storage.json_text import MOST_BYTES, explain, failing_fast, read_json, require_parsable
from game.storage.reading import is_present

FORMAT_VERSION = 1
MOST_FIGHTS = 50  # For each mode.
LONGEST_NAME = 60
MOST_VALUES = 500_000

_DIGITS = 10  # Of the hash in a save's file name.
_PATIENCE = 30  # Seconds to wait for another game's save.

Notify = Callable[[str], None]
Number = Annotated[float, Field(ge=-1e12, le=1e12)]
NonNegative = Annotated[float, Field(ge=0, le=1e12)]


class Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return failing_fast(handler(source))


class Fight(Stored):
    when: str
    scenario: str
    agent: str
    won: bool  # By the agent's side, as is the score.
    score: Number
    player_actions: list[str]
    agent_actions: list[str]


class History(Stored):
    """A player's past in one mode."""

    played: NonNegativeInt = 0
    agent_wins: NonNegativeInt = 0
    fights: list[Fight] = Field(default_factory=list)
    memories: dict[str, dict[str, Any]] = Field(default_factory=dict)  # By scenario and agent.


class Save(Stored):
    version: int = FORMAT_VERSION
    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
    modes: dict[str, History] = Field(default_factory=dict)


def by_name(names: Sequence[str], numbers: Iterable[float]) -> dict[str, float]:
    return {name: float(number) for name, number in zip(names, numbers, strict=True) if number}


def in_order(names: Sequence[str], numbers: Mapping[str, float]) -> list[float]:
    return [numbers.get(name, 0.0) for name in names]


def clean_name(given: str) -> str:
    # Bytes that the console's encoding lacks arrive as surrogates. They still tell names apart.
    typed = given.encode(errors="surrogateescape").decode(errors="backslashreplace")
    name = unicodedata.normalize("NFC", typed).strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"a player's name must have 1 to {LONGEST_NAME} characters")
    return name


def save_path(name: str) -> Path:
    """Names that differ only in case are one player."""
    key = clean_name(name).casefold()
    readable = re.sub(r"[^a-z0-9]+", "-", key).strip("-")[:20] or "player"
    digest = hashlib.sha256(key.encode()).hexdigest()[:_DIGITS]
    return user_folder("players", f"{readable}-{digest}.json")


def load_player(name: str, notify: Notify) -> Save:
    path, name = save_path(name), clean_name(name)
    save = _read_or_set_aside(path, notify) or Save(name=name)
    if not _belongs_at(path, save):  # Someone has copied it here, or edited the name.
        save.name = name
    return save


def all_players(notify: Notify) -> list[Save]:
    """Files with other names than a save's are left alone."""
    saves = []
    for path in user_files("players", f"*-{'[0-9a-f]' * _DIGITS}.json"):
        try:
            save = _read_or_set_aside(path, notify)
        except InputError as error:  # One unreadable save must not hide the others.
            notify(str(error))
            continue
        if save and _belongs_at(path, save):
            saves.append(save)
        elif save:
            notify(f"{path}: is not listed, because it is not the file of {save.name!r}")
    return sorted(saves, key=lambda save: save.name.casefold())


@contextmanager
def updating(name: str, notify: Notify) -> Iterator[Save]:
    """The save as it is now, written back afterwards. A lock keeps two games from losing either."""
    with _lock():
        save, path = load_player(name, notify), save_path(name)
        yield save
        content = _readable(save.model_dump()).encode(errors="backslashreplace")
        try:
            require_parsable(content, MOST_VALUES)
        except ValueError as excess:
            raise InputError(
                f"{path}: is left as it was, since with this change {excess}"
            ) from None
        write_atomically(path, content)


def forget_player(name: str) -> bool:
    """Whether there was such a player."""
    if not is_present(path := save_path(name)):
        return False
    with _lock():
        with suppress(ValueError):
            _read(path)  # A save from a newer version is not ours to delete.
        path.unlink(missing_ok=True)
    return True


def set_aside(path: Path, cause: Exception, notify: Notify) -> None:
    with _lock():
        if not is_present(path):  # Another game has just done so.
            return
        names = (path.with_suffix(f".damaged-{number}") for number in count(1))
        aside = path.rename(next(name for name in names if not name.exists()))
    kept = f"It is kept as {aside.name}; the player starts afresh."
    notify(f"{path} is damaged ({explain(cause)}). {kept}")


@cache
def _lock_on(folder: Path) -> BaseFileLock:
    """One for each folder, since only then can its holder take it again."""
    return FileLock(folder / ".lock", timeout=_PATIENCE)


@contextmanager
def _lock() -> Iterator[None]:
    folder = user_folder("players")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _lock_on(folder):
            yield
    except Timeout:
        raise InputError(f"{folder}: another game has held it for {_PATIENCE} seconds") from None
    except OSError as error:
        raise unwritable(folder, error) from None


def _belongs_at(path: Path, save: Save) -> bool:
    try:
        return save_path(save.name) == path
    except InputError:
        return False


def _read(path: Path) -> Save | None:
    if not is_present(path):
        return None
    return Save.model_validate(read_json(path, "save", FORMAT_VERSION, MOST_BYTES, MOST_VALUES))


def _read_or_set_aside(path: Path, notify: Notify) -> Save | None:
    seen = _identity(path)
    try:
        return _read(path)
    except ValueError as damage:
        with _lock():
            if _identity(path) != seen:  # Another game has replaced it meanwhile.
                return _read_or_set_aside(path, notify)
            set_aside(path, damage, notify)
        return None


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (status := path.stat()).st_ino, status.st_mtime_ns
    return None


def _readable(value: Any, depth: int = 0) -> str:
    """JSON with a line for each entry, except that the items of a list stay on one line each."""
    pad = "  " * (depth + 1)
    if isinstance(value, dict) and any(isinstance(item, dict | list) for item in value.values()):
        lines = [f"{pad}{_readable(key)}: {_readable(v, depth + 1)}" for key, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{pad[2:]}}}"
    if isinstance(value, list) and value:
        lines = [pad + json.dumps(item, ensure_ascii=False) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{pad[2:]}]"
    return json.dumps(value, ensure_ascii=False)
