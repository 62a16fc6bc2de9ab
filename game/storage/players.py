"""Player saves: one readable JSON file each, holding what the agents know and the latest fights.

A file's name is derived from the player's, never taken from it, so any text is a safe name.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.folders import user_folder

FORMAT_VERSION = 1
MOST_FIGHTS = 50  # For each mode.
LONGEST_NAME = 60

Notify = Callable[[str], None]
Number = Annotated[float, Field(ge=-1e12, le=1e12)]
Tally = Annotated[float, Field(ge=0, le=1e12)]


class Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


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

    played: int = 0
    agent_wins: int = 0
    fights: list[Fight] = Field(default_factory=list)
    memories: dict[str, dict[str, Any]] = Field(default_factory=dict)  # By scenario and agent.


class Save(Stored):
    version: int = FORMAT_VERSION
    name: str
    modes: dict[str, History] = Field(default_factory=dict)


def by_name(names: Sequence[str], numbers: Iterable[float]) -> dict[str, float]:
    return {name: float(number) for name, number in zip(names, numbers, strict=True) if number}


def in_order(names: Sequence[str], numbers: Mapping[str, float]) -> list[float]:
    return [numbers.get(name, 0.0) for name in names]


def clean_name(given: str) -> str:
    name = unicodedata.normalize("NFC", given.encode(errors="replace").decode()).strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"a player's name must have 1 to {LONGEST_NAME} characters")
    return name


def save_path(name: str) -> Path:
    """Names that differ only in case are one player."""
    key = clean_name(name).casefold()
    readable = re.sub(r"[^a-z0-9]+", "-", key).strip("-")[:20] or "player"
    return user_folder(
        "players", f"{readable}-{hashlib.sha256(key.encode()).hexdigest()[:10]}.json"
    )


def load_player(name: str, notify: Notify) -> Save:
    return _read(save_path(name), notify) or Save(name=clean_name(name))


def all_players(notify: Notify) -> list[Save]:
    saves = []
    for path in sorted(user_folder("players").glob("*.json")):
        try:
            saves.append(_read(path, notify))
        except InputError as error:  # One unreadable save must not hide the others.
            notify(str(error))
    return sorted(filter(None, saves), key=lambda save: save.name.casefold())


@contextmanager
def updating(name: str, notify: Notify) -> Iterator[Save]:
    """The save as it is now, written back afterwards. A lock keeps two games from losing either."""
    with _lock():
        save = load_player(name, notify)
        yield save
        write_atomically(save_path(name), _readable(save.model_dump()).encode())


def forget_player(name: str) -> bool:
    """Whether there was such a player."""
    if not (path := save_path(name)).exists():
        return False
    with _lock():
        path.unlink(missing_ok=True)
    return True


def set_aside(path: Path, cause: Exception, notify: Notify) -> None:
    names = (path.with_suffix(f".damaged-{number}") for number in range(1, 10**6))
    aside = next(name for name in names if not name.exists())
    try:
        path.rename(aside)
    except OSError as error:
        raise InputError(f"{path}: is damaged, and cannot be moved: {error.strerror}") from None
    if isinstance(cause, ValidationError):
        first = cause.errors()[0]
        cause = ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    notify(f"{path} is damaged ({cause}). It is kept as {aside.name}; the player starts afresh.")


@contextmanager
def _lock() -> Iterator[None]:
    folder = user_folder("players")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=30):
            yield
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror or error}") from None


def _read(path: Path, notify: Notify) -> Save | None:
    try:
        tree = json.loads(path.read_bytes())
        version = tree.get("version") if isinstance(tree, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError(f"{path}: save format {version} is from a newer Adaptive Arena")
        return Save.model_validate(tree)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        set_aside(path, error, notify)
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
