"""The schema of the heroes' abilities and relics. data/relics.yaml holds the standard ones."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.storage.schema import (
    AnyCase,
    Count,
    MisfitError,
    Name,
    Names,
    Section,
    Text,
    Title,
    Whole,
)

Small = Annotated[Count, Field(le=99)]
Steps = Annotated[Count, Field(le=8)]

_ON_FOES = (
    "damage",
    "push",
    "pull",
    "fire",
    "swap",
    "turn",
    "freeze",
    "toss",
    "nudge",
    "sets_up",
    "expose",
    "goad",
)
_EFFECTS = {  # That each aim allows.
    **dict.fromkeys(("foe", "line", "around"), _ON_FOES),
    **dict.fromkeys(("friend", "self"), ("shield", "thorns", "heal")),
    "tile": ("snare", "fire"),
}
_EVERY_EFFECT = list(dict.fromkeys(key for keys in _EFFECTS.values() for key in keys))


class Ability(Section):
    aim: Annotated[Literal["foe", "line", "around", "friend", "self", "tile"], AnyCase]
    style: Name | None = Field(None, alias="class")
    about: Text = Field("", max_length=120)
    nearest: Steps = 0
    range: Steps = 1
    pierces: bool = False
    rests: bool = False  # Whether the player cannot use it two turns running.
    drains: bool = False  # Whether it costs the player 1 health. It cannot take their last.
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
    toss: bool = False
    nudge: bool = False
    sets_up: Name | None = None
    snare: bool = False
    expose: bool = False
    goad: bool = False

    @property
    def effects(self) -> list[str]:
        fields = type(self).model_fields
        return [k for k in _EVERY_EFFECT if getattr(self, k) != fields[k].default]

    @property
    def physical_set_up(self) -> str | None:
        return next((key for key in ("snare", "expose", "goad") if getattr(self, key)), None)

    @model_validator(mode="after")
    def _effects_fit_the_aim(self) -> Self:
        for key in self.effects:
            if key not in _EFFECTS[self.aim]:
                *others, last = (aim for aim, keys in _EFFECTS.items() if key in keys)
                aims = " or ".join(filter(None, (", ".join(others), last)))
                raise MisfitError((key,), f"this effect needs the aim {aims}")
        if not self.effects:
            raise MisfitError((), f"give it an effect: {', '.join(_EVERY_EFFECT)}")
        if self.pierces and self.aim != "line":
            raise MisfitError(("pierces",), "only `aim: line` can pierce")
        if (self.expose or self.goad) and (self.aim == "around" or self.expose == self.goad):
            raise MisfitError(
                (), "`expose` and `goad` each need an ability and a target of their own"
            )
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
    move: Annotated[Whole, Field(ge=-8, le=8)] = 0
    flies: bool = False
    shelters: Small = 0
    health: Annotated[Whole, Field(ge=-99, le=99)] = 0
    repeats: bool = False
    retreats: bool = False
    traps: bool = False
    spites: Small = 0
    absorbs: Small = 0
    # These apply to any ability.
    slams: Small = 0
    bowls: bool = False
    culls: Small = 0
    stuns: Steps = 0
