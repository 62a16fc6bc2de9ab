"""All that a run is, as values that can be stored. docs/files.md gives the format."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Self
from uuid import uuid4

from pydantic import Field, model_validator

from game.board.mode import BOARD
from game.board.scenario import MOST_CARRIED
from game.core.agent import Memory
from game.core.memory.saving import checked_memory
from game.core.setup import MOST_SEED
from game.duel.mode import DUEL as DUEL_MODE
from game.expedition.course import FIRST, Course, read_course
from game.expedition.course_file import DUEL
from game.expedition.levels import Level
from game.storage.counts import Counts
from game.storage.errors import InputError, unknown
from game.storage.folders import shipped
from game.storage.json_text import Number, Share, Stored
from game.storage.save_format import Forecasts
from game.storage.settings import Difficulty

FORMAT_VERSION = 4

Count = Annotated[int, Field(ge=0, le=10**6)]


def favourite(shares: Mapping[str, float]) -> str | None:
    return max(shares, key=shares.__getitem__, default=None)


class Wounds(Stored):
    """The health that has been lost."""

    player: Count = 0
    defended: Count = 0


class BestTurn(Stored):
    """The turn of a board fight on which most foes fell."""

    turn: Count
    abilities: list[str]
    kills: Count
    sprung: bool  # Whether a set-up worked.
    looks: list[str] = Field(default_factory=list)  # The fallen foes' art, if it was recorded.

    @property
    def rank(self) -> tuple[int, bool]:
        return self.kills, self.sprung


class EncounterResult(Stored):
    """An encounter that is over."""

    encounter: str
    won: bool  # This and the score are the player's.
    score: Number
    turns: Count
    strong: str | None = None  # The class of their weapon.
    used: dict[str, Share] = Field(default_factory=dict)  # Each class's share of their actions.
    # Beside an ally that reads the player: its belief at the start, and after each turn.
    first_belief: dict[str, Share] = Field(default_factory=dict)
    beliefs: list[dict[str, Share]] = Field(default_factory=list)
    # The turns on which the ally had set up the class that was used, or a physical set-up worked.
    combos: Count = 0
    uses: dict[str, Count] = Field(default_factory=dict)  # How often each ability or card was used.
    objective: bool | None = None  # Whether it was met, if there was one.
    wounds: Wounds = Wounds()  # At the end.
    counts: Counts = Field(default_factory=dict)  # As for the dossier.
    forecasts: Forecasts | None = None
    best_turn: BestTurn | None = None

    @property
    def is_duel(self) -> bool:
        return self.encounter == DUEL

    @property
    def acted_on(self) -> list[dict[str, float]]:
        """The belief that the ally held when it chose, on each turn."""
        return [self.first_belief, *self.beliefs][:-1]

    def as_json(self) -> dict[str, Any]:
        mode = DUEL_MODE.name if self.is_duel else BOARD.typed_as
        facts = self.model_dump(include={"won", "score", "turns"})
        objective = {} if self.objective is None else {"objective": self.objective}
        return {"encounter": self.encounter, "mode": mode, **facts, "used": self.uses, **objective}


class Agents(Stored):
    """The values of `--agent`, `--rival` and `--models` when the run began."""

    ally: str | None = None
    rival: str | None = None
    models: str | None = None


class RunState(Stored):
    version: int = FORMAT_VERSION
    seed: Annotated[int, Field(ge=0, le=MOST_SEED)]
    expedition: str = FIRST  # As `Course.name`. Versions 1 and 2 knew only that one.
    difficulty: Difficulty = "normal"
    level: Level = Level.FIRST_NIGHT
    daily: date | None = None  # The day whose run this is.
    id: str = Field(default_factory=lambda: uuid4().hex)  # Identifies it in the player's records.
    agents: Agents | None = None  # None until they are known: version 1 did not store them.
    relics: list[str] = Field(default_factory=list, max_length=MOST_CARRIED)
    gifts: list[str] = Field(default_factory=list)  # The relics that came with a weapon.
    keepsake: str | None = None  # From an earlier run. It is the gift with the first weapon.
    rounds: list[EncounterResult] = Field(default_factory=list)
    # What the ally and the rival knew when the present encounter began.
    memories: dict[str, dict[str, Any]] = Field(default_factory=dict)
    # The present encounter. It is played again from these actions when the run is resumed,
    encounter: str | None = None
    actions: list[str] = Field(default_factory=list, max_length=1000)
    check: str = ""  # and must then come to this digest.

    def course(self) -> Course:
        return read_course(shipped("data", self.expedition))

    def memory(self, mode: str) -> Memory:
        return Memory(**self.memories.get(mode, {}))

    @property
    def encounters(self) -> list[str]:
        """The encounters that have been entered, including the present one."""
        return [*(each.encounter for each in self.rounds), *filter(None, [self.encounter])]

    @property
    def boards(self) -> list[EncounterResult]:
        """The board fights that are over."""
        return [each for each in self.rounds if not each.is_duel]

    @property
    def duels(self) -> list[EncounterResult]:
        return [each for each in self.rounds if each.is_duel]

    @property
    def is_lost(self) -> bool:
        return any(not each.won for each in self.boards)

    @property
    def is_over(self) -> bool:
        return self.is_lost or len(self.rounds) >= len(self.course().file.stages)

    def misfit(self) -> str | None:
        """Why the run does not fit the game's files, if it names something that they have lost."""
        try:
            course = self.course()
        except InputError as error:
            return str(error)
        for kind, names, known in (
            ("encounter", self.encounters, [*course.encounters, DUEL]),
            ("relic", [*self.relics, *filter(None, [self.keepsake])], list(course.common.relics)),
        ):
            for name in (name for name in names if name not in known):
                return unknown(kind, name, known)
        if len(self.encounters) > (stages := len(course.file.stages)):
            return f"it has reached encounter {len(self.encounters)}, and the course has {stages}"
        return None

    @model_validator(mode="after")
    def _memories_are_whole(self) -> Self:
        for mode in BOARD, DUEL_MODE:
            if mode.name in self.memories:
                self.memories[mode.name] = vars(checked_memory(mode, self.memories[mode.name]))
        return self
