"""The user's settings: one small JSON file, written whenever one of them changes."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, field_validator

from game.storage.atomic import write_atomically
from game.storage.damaged import set_aside
from game.storage.errors import InputError
from game.storage.folders import user_folder
from game.storage.json_text import Stored, explain, read_json
from game.storage.players import clean_name
from game.storage.reading import is_present
from game.storage.save_format import LONGEST_NAME

FORMAT_VERSION = 1
MOST_BYTES = 64_000

Difficulty = Literal["easy", "normal", "hard"]
Overlay = Literal["off", "simple", "full"]


class Settings(Stored):
    version: int = FORMAT_VERSION
    volume: Annotated[int, Field(ge=0, le=100)] = 60
    speed: Annotated[float, Field(ge=0.25, le=4)] = 1.0  # Of animations.
    reduced_motion: bool = False
    overlay: Overlay = "simple"
    hints: bool = True  # Whether the move that the ally expects on a board is shown.
    difficulty: Difficulty = "normal"  # The last one chosen.
    keys: dict[str, str] = Field(default_factory=dict)  # Only those that were rebound.
    player: Annotated[str, Field(max_length=LONGEST_NAME)] = ""  # The last one chosen.
    taught: bool = False  # Whether the teaching fight has been played or skipped.

    def idle_time(self, seconds: float) -> float:
        """How far idle animations advance in these seconds. Reduced motion stops them."""
        return 0 if self.reduced_motion else seconds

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
        return _read_or_set_aside(notify)
    except InputError as error:
        notify(f"{error}. The settings are the defaults.")
        return Settings()


def save_settings(settings: Settings, before: Settings | None = None) -> None:
    """Only what has changed since `before` is written, so another window's changes stay.

    A file that could not be loaded, such as one from a newer version, is not replaced.
    """
    changes = {key: value for key, value in settings if not before or value != getattr(before, key)}
    try:
        stored = _read_or_set_aside(lambda _: None)
    except InputError as error:
        raise InputError(f"{error}. Changes are not saved.") from None
    write_atomically(_path(), json.dumps(stored.model_dump() | changes, indent=2).encode())


def _path() -> Path:
    return user_folder("settings.json")


def _read_or_set_aside(notify: Callable[[str], None]) -> Settings:
    if not is_present(path := _path()):
        return Settings()
    try:
        return Settings.model_validate(read_json(path, "settings", FORMAT_VERSION, MOST_BYTES))
    except ValueError as damage:
        cause = f"{path} is damaged ({explain(damage)})"
        notify(f"{cause}, so the settings are the defaults. {set_aside(path)}")
        return Settings()
