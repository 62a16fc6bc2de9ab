"""The schema of the heroes' abilities and relics. data/relics.yaml holds the standard ones."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.storage.folders import shipped
from game.storage.schema import (
    AnyCase,
    Count,
    File,
    MisfitError,
    Name,
    Names,
    Section,
    Text,
    Title,
    Whole,
    require_known,
    validate,
)
from game.storage.yaml_text import read_document

Small = Annotated[Count, Field(le=99)]
Steps = Annotated[Count, Field(le=8)]

_ON_FOES = ("damage", "push", "pull", "fire", "swap", "turn", "freeze", "sets_up")
_ON_FRIENDS = ("shield", "thorns", "heal")


class Ability(Section):
    aim: Annotated[Literal["foe", "line", "around", "friend", "self"], AnyCase]
    style: Name | None = Field(None, alias="class")
    about: Text = Field("", max_length=120)
    nearest: Steps = 0
    range: Steps = 1
    pierces: bool = False
    rests: bool = False  # Whether the player cannot use it two turns running.
    # Power is added to each of these three that the ability has.
    damage: Small | None = None
    thorns: Small | None = None
    heal: Small | None = None
    shield: Small = 0
    push: Steps = 0
    pull: Steps = 0
    fire: bool = False
    swap: bool = False
    turn: bool = False
    freeze: bool = False
    sets_up: Name | None = None

    @property
    def effects(self) -> list[str]:
        fields = type(self).model_fields
        return [k for k in (*_ON_FOES, *_ON_FRIENDS) if getattr(self, k) != fields[k].default]

    @model_validator(mode="after")
    def _effects_fit_the_aim(self) -> Self:
        is_kind = self.aim in ("friend", "self")
        for key in self.effects:
            if (key in _ON_FRIENDS) != is_kind:
                aims = "friend or self" if key in _ON_FRIENDS else "foe, line or around"
                raise MisfitError((key,), f"this effect needs the aim {aims}")
        if not self.effects:
            raise MisfitError((), f"give it an effect: {', '.join((*_ON_FOES, *_ON_FRIENDS))}")
        if self.pierces and self.aim != "line":
            raise MisfitError(("pierces",), "only `aim: line` can pierce")
        if self.nearest > self.range:
            raise MisfitError(("nearest",), "must be at most the range")
        return self


class Relic(Section):
    """One with a `class` is a weapon. It makes that the strong class, and replaces any other."""

    name: Title
    about: Text = Field("", max_length=160)
    style: Name | None = Field(None, alias="class")
    grants: Names = Field(default_factory=list, max_length=2)
    drafted: bool = True
    # These apply to the strong class alone.
    power: Small = 0
    if_still: Small = 0
    if_running: Small = 0
    if_beside_ally: Small = 0
    if_threatened: Small = 0
    range: Steps = 0
    push: Steps = 0
    ignites: bool = False
    freezes: bool = False
    explodes: Small = 0
    mends: Small = 0
    # These apply to the hero.
    move: Steps = 0
    flies: bool = False
    shelters: Small = 0
    health: Annotated[Whole, Field(ge=-99, le=99)] = 0


class Standard(File):
    """What every board scenario starts from."""

    abilities: dict[Name, Ability]
    relics: dict[Name, Relic]

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        classes = dict.fromkeys(filter(None, (each.style for each in self.abilities.values())))
        for name, ability in self.abilities.items():
            require_known(("abilities", name, "sets_up"), "class", ability.sets_up, classes)
        for name, relic in self.relics.items():
            require_known(("relics", name, "class"), "class", relic.style, classes)
            for granted in relic.grants:
                require_known(("relics", name, "grants"), "ability", granted, self.abilities)
        return self


@cache
def standard() -> Standard:
    return validate(read_document(shipped("data", "relics.yaml")), Standard)
