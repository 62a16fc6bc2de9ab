"""The schema of an expedition's file. docs/expedition-files.md explains every key."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from game.board.rules.structs import MOST_FOES
from game.board.scenario import MOST_CARRIED
from game.board.sections import Scale
from game.storage.schema import (
    AnyCase,
    Count,
    File,
    MisfitError,
    Name,
    Names,
    Positive,
    Section,
    Text,
    Title,
    Whole,
)
from game.storage.yaml_text import Place

DUEL = "duel"  # In place of an encounter's name.
MOST_STAGES = MOST_CARRIED // 2  # Each gives a relic, and perhaps a gift or a wound.
MOST_POOL = 30


class Stage(Section):
    kind: Annotated[Literal["opener", "choice", "duel", "finale"], AnyCase]
    foe_health: Scale = 1.0
    besiegers: Annotated[Count, Field(le=MOST_FOES)] = 0  # More than the encounter has.


class Rest(Section):
    """The health that is regained after each board."""

    player: Count = 0
    defended: Count = 0


class Adjustment(Section):
    """What a difficulty changes, besides the healths that each fight's own file gives it."""

    besiegers: Annotated[Whole, Field(ge=-MOST_FOES, le=MOST_FOES)] = 0  # Added to each stage's.
    rest: Rest | None = None


class Difficulties(Section):
    easy: Adjustment = Adjustment()
    normal: Adjustment = Adjustment()
    hard: Adjustment = Adjustment()


class CourseFile(File):
    name: Title = "Expedition"
    about: Text = Field("", max_length=240)
    ending: Title = "The expedition is won"
    equipment: Text | None = Field(None, min_length=1, max_length=4096)
    duel: Name | None = None
    opener: Name
    pool: Names = Field(default_factory=list, max_length=MOST_POOL)
    finale: Name
    stages: list[Stage] = Field(min_length=1, max_length=MOST_STAGES)
    drafts: Annotated[Literal["always", "earned"], AnyCase] = "always"
    gifts: bool = False  # Whether each weapon that is offered comes with a trinket.
    rest: Rest | None = None  # Without it, every fight starts at full health.
    difficulties: Difficulties = Difficulties()
    lost_duel: Name | None = None
    trials: Annotated[Positive, Field(le=1000)] = 30  # Of each weapon and relic in each encounter.

    @property
    def places(self) -> dict[Place, str]:
        """Where each board fight is named."""
        pool: dict[Place, str] = {("pool", number): name for number, name in enumerate(self.pool)}
        return {("opener",): self.opener, **pool, ("finale",): self.finale}

    @model_validator(mode="after")
    def _has_enough_encounters(self) -> Self:
        if len(set(self.pool)) < len(self.pool):
            raise MisfitError(("pool",), "an encounter is listed twice")
        if len(self.pool) < (choices := sum(stage.kind == "choice" for stage in self.stages)):
            cause = f"the stages have {choices} choices, so give at least as many encounters"
            raise MisfitError(("pool",), cause)
        return self


def is_course(tree: Mapping[str, Any]) -> bool:
    """Whether a file with these keys is meant as one."""
    return "mode" not in tree and bool(tree.keys() & {"stages", "opener", "finale", "pool"})
