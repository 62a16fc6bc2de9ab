"""All that a run is, as values that can be stored. docs/files.md gives the format."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from game.board.mode import BOARD
from game.core.agent import Memory
from game.core.memories import checked_memory
from game.core.setup import MOST_SEED
from game.duel.mode import DUEL as DUEL_MODE
from game.expedition.course import DUEL, common_scenario, course, route
from game.storage.json_text import Number, Stored
from game.storage.settings import Difficulty

FORMAT_VERSION = 1

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=10**6)]


def favourite(shares: Mapping[str, float]) -> str | None:
    return max(shares, key=shares.__getitem__, default=None)


class EncounterResult(Stored):
    """An encounter that is over."""

    encounter: str
    won: bool  # By the player, whose score this is too.
    score: Number
    turns: Count
    strong: str | None = None  # The class of their weapon.
    used: dict[str, Share] = Field(default_factory=dict)  # Each class's share of their actions.
    # Of a board fight: the ally's belief after each turn.
    beliefs: list[dict[str, Share]] = Field(default_factory=list)
    combos: Count = 0  # The turns on which the ally had set up the class that was used.

    def as_json(self) -> dict[str, Any]:
        mode = DUEL_MODE.name if self.encounter == DUEL else BOARD.variant_of
        facts = self.model_dump(include={"won", "score", "turns"})
        return {"encounter": self.encounter, "mode": mode, **facts}


class RunState(Stored):
    version: int = FORMAT_VERSION
    seed: Annotated[int, Field(ge=0, le=MOST_SEED)]
    difficulty: Difficulty = "normal"
    relics: list[str] = Field(default_factory=list, max_length=20)
    rounds: list[EncounterResult] = Field(default_factory=list)
    # What the ally and the rival knew when the present encounter began.
    memories: dict[str, dict[str, Any]] = Field(default_factory=dict)
    # The present encounter. It is played again from these actions when the run is resumed,
    encounter: str | None = None
    actions: list[str] = Field(default_factory=list, max_length=1000)
    check: str = ""  # and must then come to this digest.

    def memory(self, mode: str) -> Memory:
        return Memory(**self.memories.get(mode, {}))

    @model_validator(mode="after")
    def _fits_the_course(self) -> Self:
        names = [*(each.encounter for each in self.rounds), *filter(None, [self.encounter])]
        stages, styles = route(self.seed, names), common_scenario().styles
        if len(names) > len(stages) or not set(names) <= {DUEL, *course().encounters}:
            raise ValueError("an encounter is unknown")
        if not set(self.relics) <= common_scenario().relics.keys():
            raise ValueError("a relic is unknown")
        if any(list(belief) != styles for each in self.rounds for belief in each.beliefs):
            raise ValueError("a belief is of other classes")
        for mode in BOARD, DUEL_MODE:
            if mode.name in self.memories:
                self.memories[mode.name] = vars(checked_memory(mode, self.memories[mode.name]))
        return self
