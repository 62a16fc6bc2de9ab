"""What a player's save holds. Each agent's memory is in a file of its own, which the save lists."""

import hashlib
import json
from datetime import date
from typing import Annotated, Any, Self

from pydantic import FailFast, Field, NonNegativeInt, PositiveInt, model_validator

from game.storage.counts import Counts
from game.storage.json_text import NonNegative, Number, Stored

FORMAT_VERSION = 3
MOST_FIGHTS = 50  # For each mode.
LONGEST_NAME = 60


class Forecasts(Stored):
    """How well the agent foretold the player's moves in one fight."""

    made: Annotated[int, Field(ge=1, le=10**6)]
    right: NonNegativeInt
    by_chance: NonNegative  # How many a guess at random would get right, on average.

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if max(self.right, self.by_chance) > self.made:
            raise ValueError("more forecasts are right than were made")
        return self


class Fight(Stored):
    when: str
    scenario: str
    agent: str
    won: bool  # By the agent's side, as is the score.
    score: Number
    player_actions: Annotated[list[str], FailFast()]
    agent_actions: Annotated[list[str], FailFast()]
    forecasts: Forecasts | None = None


class MemoryEntry(Stored):
    """One agent's memory of the player, under one set of rules."""

    scenario: str  # Its title.
    agent: str
    rules: str  # A digest of the whole scenario.
    names: str  # A digest of its actions' and classes' names.
    played: NonNegativeInt = 0  # The player's fights in this mode, when it was written.

    @property
    def key(self) -> tuple[str, str, str]:
        return self.scenario, self.agent, self.rules

    def file_name(self, mode: str) -> str:
        return f"{hashlib.sha256(json.dumps([mode, *self.key]).encode()).hexdigest()[:16]}.json"


class History(Stored):
    """A player's past in one mode."""

    played: NonNegativeInt = 0
    agent_wins: NonNegativeInt = 0
    fights: Annotated[list[Fight], FailFast()] = Field(default_factory=list)
    # Oldest first.
    memories: Annotated[list[MemoryEntry], FailFast()] = Field(default_factory=list)
    counts: Counts = Field(default_factory=dict)  # Over every fight since they last erased it.

    @property
    def known_to(self) -> list[str]:
        return list(dict.fromkeys(f"{entry.scenario} / {entry.agent}" for entry in self.memories))


class FinishedRun(Stored):
    id: str
    expedition: str  # Its file, as a run names it.
    seed: NonNegativeInt
    difficulty: str
    level: PositiveInt
    daily: date | None = None
    won: bool
    score: NonNegativeInt
    encounters: NonNegativeInt  # That were played.
    relics: list[str] = Field(default_factory=list)
    style: str = ""  # As its picture names it.


class Save(Stored):
    version: int = FORMAT_VERSION
    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
    modes: dict[str, History] = Field(default_factory=dict)
    runs: Annotated[list[FinishedRun], FailFast()] = Field(default_factory=list)  # Oldest first.
    lessons: list[str] = Field(default_factory=list)  # The modes whose lesson they have been given.
    # Memories that are not yet in their files, by the file's name.
    unwritten: dict[str, Any] = Field(default_factory=dict, exclude=True)
