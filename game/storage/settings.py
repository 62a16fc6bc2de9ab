"""The user's settings: one small JSON file, written whenever one of them changes."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.folders import user_folder
from game.storage.players import LONGEST_NAME, Stored

FORMAT_VERSION = 1

Overlay = Literal["off", "simple", "full"]


class Settings(Stored):
    version: int = FORMAT_VERSION
    volume: Annotated[int, Field(ge=0, le=100)] = 60
    speed: Annotated[float, Field(ge=0.25, le=4)] = 1.0  # Of animations.
    reduced_motion: bool = False
    overlay: Overlay = "full"
    keys: dict[str, str] = Field(default_factory=dict)  # Only those that were rebound.
    player: Annotated[str, Field(max_length=LONGEST_NAME)] = ""  # The last one chosen.
    taught: bool = False  # Whether the teaching fight has been played or skipped.


def load_settings(notify: Callable[[str], None]) -> Settings:
    """A bad file never stops the game: the defaults stand in for it."""
    path = _path()
    try:
        tree = json.loads(path.read_bytes())
        version = tree.get("version") if isinstance(tree, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            notify(f"{path}: settings format {version} is from a newer Adaptive Arena.")
            return Settings(version=version)
        return Settings.model_validate(tree)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        notify(f"{path}: cannot be read: {error.strerror}")
    except (ValueError, RecursionError):
        notify(f"{path} is damaged, so the settings are the defaults. {_set_aside(path)}")
    return Settings()


def save_settings(settings: Settings) -> None:
    if settings.version > FORMAT_VERSION:
        raise InputError(f"{_path()} is from a newer Adaptive Arena, so changes are not saved.")
    write_atomically(_path(), settings.model_dump_json(indent=2).encode())


def _path() -> Path:
    return user_folder("settings.json")


def _set_aside(path: Path) -> str:
    try:
        return f"It is kept as {path.replace(path.with_suffix('.damaged')).name}."
    except OSError as error:
        return f"It cannot be moved: {error.strerror}."
