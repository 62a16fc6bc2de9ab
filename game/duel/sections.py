"""The sections of a duel scenario's file. data/duel.yaml explains the keys."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from game.storage.schema import (
    Amount,
    Chance,
    Count,
    Name,
    Names,
    Positive,
    Section,
    Title,
    Whole,
    listed,
)

MOST_DISTANCES = 5

Health = Annotated[Positive, Field(le=10**6)]


class Status(Section):
    turns: Positive
    drain: Count = 0
    boost: Annotated[Amount, Field(le=10)] = 1.0


class Action(Section):
    style: Name = Field(alias="class")
    energy: Annotated[Whole, Field(ge=-20, le=20)] = 0
    damage: Annotated[list[Count], BeforeValidator(listed)] = Field(default_factory=list)
    beats: Names = Field(default_factory=list)
    verb: Title = "stops"
    counter: Count = 0
    move: Annotated[Whole, Field(ge=-MOST_DISTANCES, le=MOST_DISTANCES)] = 0
    heal: Count = 0
    inflicts: Name | None = None
    grants: Name | None = None
    cures: Name | None = None


class Learning(Section):
    """What build_model is given. A change here calls for a new model."""

    steps_per_style: Annotated[Positive, Field(ge=10_000)] = 600_000
    discount: Annotated[Chance, Field(lt=1)] = 0.95
    window: Annotated[Positive, Field(le=100)] = 12


class Online(Section):
    """How the rival decides in play. Any model works with these."""

    alert_below: Whole = -100
    threshold: Chance | None = None
    most_profiles: Annotated[Positive, Field(le=100)] = 12
    features_since_alert: bool = False
    first_alert_turn: Positive = 1
    fewest_turns: Positive = 1
    drift: Chance = 0.1
    steady_drift: Chance = 0.0001
    answer_share: Chance = 0.77


class Healths(Section):
    """Each fighter's at the start. One that is left out stays as it was."""

    player: Health | None = None
    rival: Health | None = None


class Difficulties(Section):
    easy: Healths = Field(default_factory=Healths)
    normal: Healths = Field(default_factory=Healths)
    hard: Healths = Field(default_factory=Healths)
