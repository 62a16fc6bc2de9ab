"""The sections of a board scenario. docs/boards.md explains every key."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.board.relics import Small, Steps
from game.board.rules.steps import MOST_USES
from game.board.rules.structs import MOST_ARRIVALS, MOST_DEFENDED, MOST_FOES
from game.storage.schema import (
    Amount,
    AnyCase,
    Chance,
    Count,
    MisfitError,
    Name,
    Names,
    Positive,
    Section,
    Title,
    require_known,
)

FOE_LOOKS = (
    *("brute", "archer", "imp", "golem", "angler", "crab", "tidecaller", "boar", "ram"),
    *("grub", "wasp", "queen", "sentinel", "slinger", "lancer", "shade", "sapper", "ogre", "rival"),
)
DEFENDED_LOOKS = ("beacon", "anvil", "lantern", "sapling", "crystal", "banner", "bell")
Health = Annotated[Positive, Field(le=999)]
Scale = Annotated[Amount, Field(ge=0.1, le=10)]
Shape = Literal["single", "arc", "line", "pierce", "lob", "blast", "ring"]
MovementName = Literal["still", "closer", "away", "around"]


class Player(Section):
    name: Title = "You"
    health: Health = 6
    move: Annotated[Steps, Field(le=5)] = 3
    abilities: Names = Field(default=["slash", "shoot", "ward"], min_length=1, max_length=5)
    uses: Annotated[Positive, Field(le=MOST_USES)] = 1  # Different abilities in a turn.
    wounds: Count = 0  # The health that is already lost at the start.


class Ally(Section):
    name: Title = "Cog"
    health: Health = 8
    move: Annotated[Steps, Field(le=3)] = 2
    abilities: Names = Field(
        default=["jab", "sunder", "spotlight", "brand"], min_length=1, max_length=6
    )


class Defended(Section):
    """One stands on each D of the map."""

    name: Title = "Beacon"
    look: Name = "beacon"
    health: Health = 6
    wounds: Count = 0
    shared: bool = False  # Whether they have that health among them.
    passable: bool = False  # Whether the heroes can move through them.
    count: Annotated[Positive, Field(le=MOST_DEFENDED)] | None = None  # To draw from among the Ds.

    @model_validator(mode="after")
    def _look_exists(self) -> Self:
        require_known(("look",), "look", self.look, DEFENDED_LOOKS)
        return self


class Attack(Section):
    shape: Annotated[Shape, AnyCase] = "single"
    range: Annotated[Steps, Field(ge=1)] = 1
    damage: Small = 0
    push: Steps = 0
    pull: Steps = 0
    fire: bool = False
    charge: bool = False
    summon: Name | None = None

    @model_validator(mode="after")
    def _fits_its_shape(self) -> Self:
        if self.charge and self.shape != "line":
            raise MisfitError(("charge",), "only `shape: line` can be a charge")
        if self.shape in ("lob", "blast") and self.range < 2:
            raise MisfitError(("range",), "what is thrown needs a range of at least 2")
        if self.shape in ("single", "arc", "ring") and self.range > 1:
            raise MisfitError(("range",), f"`shape: {self.shape}` reaches only the next tiles")
        if not (self.damage or self.summon):
            raise MisfitError(("damage",), "an attack needs damage, or a summon")
        return self


class Foe(Section):
    name: Title
    look: Name = "brute"
    health: Health
    move: Steps = 2
    seeks: Chance = 0.3
    heavy: bool = False
    flies: bool = False
    fireproof: bool = False
    shield: bool = False
    leader: bool = False
    bursts: bool = False
    veiled: bool = False
    endures: Small = 0  # The most health that it can lose in a turn, unless this is 0.
    becomes: Name | None = None
    attack: Attack

    @model_validator(mode="after")
    def _look_exists(self) -> Self:
        require_known(("look",), "look", self.look, FOE_LOOKS)
        return self


class Waves(Section):
    first: Names = Field(min_length=1, max_length=MOST_FOES)
    then: Names = Field(default_factory=list, max_length=MOST_ARRIVALS - MOST_FOES)
    times: Annotated[Positive, Field(le=MOST_ARRIVALS)] = 1  # That each of `then` comes.
    besiegers: Annotated[Count, Field(le=MOST_FOES)] = 0
    every: Annotated[Amount, Field(ge=1, le=99)] = 2
    fewest: Annotated[Positive, Field(le=MOST_FOES)] = 1
    most: Annotated[Positive, Field(le=MOST_FOES)] = MOST_FOES

    @property
    def later(self) -> list[str]:
        return self.then * self.times

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if len(self.later) > (most := MOST_ARRIVALS - MOST_FOES):
            raise MisfitError(("times",), f"past the limit of {most} foes to come")
        if self.fewest > self.most:
            raise MisfitError(("fewest",), f"must be at most `most`, which is {self.most}")
        return self


class Objective(Section):
    """Optional. It counts the foes that fall, or on a map with any $, the treasures collected."""

    count: Annotated[Positive, Field(le=9)] = 1
    by: Annotated[Literal["any", "pit", "fire", "friendly_fire", "burst", "set_up"], AnyCase] = (
        "any"
    )
    foe: Name | None = None


class Habit(Section):
    movement: Annotated[MovementName, AnyCase]
    style: Name = Field(alias="class")


class Rival(Section):
    """The first foe profiles the player, and guesses at each move."""

    hex: Small = 2
    rebound: Small = 4
    threshold: Chance = 0.85
    drift: Chance = 0.3
    # What each of the duel's classes says of a player on this board.
    from_duels: dict[Name, Habit] = Field(default_factory=dict, max_length=16)
    knows: dict[Name, Amount] = Field(default_factory=dict, max_length=16)  # By those classes.


class Numbers(Section):
    combo: Annotated[Positive, Field(le=10)] = 3
    friendly_fire: Annotated[Small, Field(le=10)] = 2
    hazard: Small = 3
    collision: Small | None = None  # Unless it is given, it is the hazard.
    hazard_to_heroes: Small = 1
    exposure: Small = 2
    goading: Small = 3
    stun: Steps = 2
    mending: Small = 0  # Of what is defended, when a set-up works.
    most_health: Positive = 10**9  # Of a foe, however its health is scaled.
    fire_spreads: Chance = 0.0
    reforged: Small = 1  # The power that each replaced weapon leaves behind.


class Learning(Section):
    steps: Annotated[Positive, Field(ge=10_000, le=100_000_000)] = 200_000
    discount: Annotated[Chance, Field(lt=1)] = 0.85
    # How much more than usual the bots and the ally make of their side's health, and of a leader's.
    health_worth: Scale = 1.0
    leader_worth: Scale = 1.0
    tap_decay: Annotated[Chance, Field(gt=0)] = 0.8


class Online(Section):
    epsilon: Chance = 0.02
    step_size: Amount = 0.01
    weight_limit: Amount = 0.2
    prompted_weight: Chance = 0.6


class Difficulties(Section):
    """Each multiplies the foes' health."""

    easy: Scale = 0.8
    normal: Scale = 1.0
    hard: Scale = 1.52
