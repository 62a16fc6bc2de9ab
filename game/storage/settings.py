"""The user's settings: one small JSON file, written whenever one of them changes."""

from collections.abc import Callable
from itertools import chain, count
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, field_validator

from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.folders import user_folder
from game.storage.json_text import explain, read_json
from game.storage.players import LONGEST_NAME, Stored, clean_name
from game.storage.reading import is_present

FORMAT_VERSION = 1
MOST_BYTES = 64_000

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

    @field_validator("player")
    @classmethod
    def _is_a_name(cls, given: str) -> str:
        try:
            return given and clean_name(given)
        except InputError as error:
            raise ValueError(error) from None


def load_settings(notify: Callable[[str], None]) -> Settings:
    """A bad file never stops the game: the defaults stand in for it."""
    try:
        return _read()
    except InputError as error:
        notify(f"{error}. The settings are the defaults.")
    except ValueError as damage:
        cause = f"{_path()} is damaged ({explain(damage)})"
        notify(f"{cause}, so the settings are the defaults. {_set_aside(_path())}")
    return Settings()


def save_settings(settings: Settings) -> None:
    """A file that could not be loaded, such as one from a newer version, is not replaced."""
    try:
        _read()
    except InputError as error:
        raise InputError(f"{error}. Changes are not saved.") from None
    except ValueError:
        _set_aside(_path())
    write_atomically(_path(), settings.model_dump_json(indent=2).encode())


def _path() -> Path:
    return user_folder("settings.json")


def _read() -> Settings:
    if not is_present(path := _path()):
        return Settings()
    tree = read_json(path, "settings", FORMAT_VERSION, MOST_BYTES, most_values=MOST_BYTES)
    return Settings.model_validate(tree)


def _set_aside(path: Path) -> str:
    suffixes = chain([".damaged"], (f".damaged-{number}" for number in count(2)))
    try:
        aside = next(name for name in map(path.with_suffix, suffixes) if not name.exists())
        return f"It is kept as {path.rename(aside).name}."
    except OSError as error:
        return f"It cannot be moved: {error.strerror}."
