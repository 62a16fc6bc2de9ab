"""The sections of a boss scenario's file. data/boss.yaml explains every key."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.boss.rules.shapes import SHAPES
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
    Text,
    Title,
    require_known,
)

MOST_ATTACKS = 8
MOST_PHASES = 4
Health = Annotated[Positive, Field(le=10**6)]
Multiplier = Annotated[Amount, Field(le=10)]


class Finisher(Section):
    name: Title
    style: Name = Field(alias="class")
    damage: Count


class Status(Section):
    turns: Positive
    deals: Multiplier = 1.0
    takes: Multiplier = 1.0
    drain: Count = 0
    finisher: Finisher | None = None


class Effects(Section):
    """What an ability does. Each key has a function in `game.boss.rules.effects`.

    Its description is what the ability's card says of it.
    """

    damage: Count = Field(0, description="{} damage")
    heal: Count = Field(0, description="heals {}")
    cost: Count = Field(0, description="costs {} health")
    dash: Count = Field(0, description="moves {}")
    retarget: bool = Field(False, description="changes target")
    push: Count = Field(0, description="pushes {}")
    pull: Count = Field(0, description="pulls {}")
    shield: Count = Field(0, description="shields {}")


class Ability(Effects):
    aim: Annotated[Literal["foe", "around", "friend", "self"], AnyCase]
    style: Name | None = Field(None, alias="class")
    about: Text = Field("", max_length=160)
    range: Count = 0
    area: Count = 0
    cooldown: Count = 0
    double: Chance = 0.0
    status: Name | None = None

    @property
    def is_attack(self) -> bool:
        return self.aim in ("foe", "around")

    @model_validator(mode="after")
    def _effects_fit_the_aim(self) -> Self:
        if self.is_attack and not self.range:
            raise MisfitError(("range",), "an attack needs a range of at least 1")
        if self.damage and not self.is_attack:
            raise MisfitError(("damage",), "only `aim: foe` and `aim: around` deal damage")
        if self.heal and self.is_attack:
            raise MisfitError(("heal",), "only `aim: friend` and `aim: self` heal")
        if self.area and self.aim != "foe":
            raise MisfitError(("area",), "only `aim: foe` has an area")
        if self.shield and self.is_attack:
            raise MisfitError(("shield",), "only `aim: friend` and `aim: self` shield")
        for key in ("push", "pull"):
            if getattr(self, key) and not self.is_attack:
                raise MisfitError((key,), f"only `aim: foe` and `aim: around` {key}")
        _require_one_way(self.push, self.pull)
        return self


def _require_one_way(push: int, pull: int) -> None:
    if push and pull:
        raise MisfitError(("pull",), "give `push` or `pull`, not both")


class Hero(Section):
    name: Title
    health: Health


class Ally(Hero):
    revives: Count = 1
    revive_health: Health = 30


class Helper(Hero):
    damage: Count
    range: Positive = 1
    mends: Count = 0
    summoned: bool = False  # It is off the map until an attack summons it.


class Hazard(Section):
    damage: Positive
    turns: Positive


class Attack(Section):
    shape: Name = "square"
    centre: Annotated[Literal["target", "boss"], AnyCase] = "target"
    radius: Count
    safe_within: Count = 0
    damage: Count
    push: Count = 0
    pull: Count = 0
    shield: Count = 0
    summons: Count = 0
    hazard: Hazard | None = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        require_known(("shape",), "shape", self.shape, SHAPES)
        _require_one_way(self.push, self.pull)
        return self


class Phase(Section):
    name: Title
    below: Chance = 1.0
    every: Annotated[Positive, Field(ge=2)]
    attacks: Names = Field(min_length=1, max_length=MOST_ATTACKS)
    revives_helpers: bool = False


class Boss(Hero):
    damage: Count
    range: Positive = 1
    switches_every: Positive
    fury_from: Positive
    fury_growth: Multiplier
    attacks: dict[Name, Attack] = Field(min_length=1, max_length=MOST_ATTACKS)
    phases: list[Phase] = Field(min_length=1, max_length=MOST_PHASES)

    @model_validator(mode="after")
    def _phases_follow_each_other(self) -> Self:
        for index, phase in enumerate(self.phases):
            for attack in phase.attacks:
                require_known(("phases", index, "attacks"), "attack", attack, self.attacks)
            if phase.below >= self.phases[index - 1].below if index else phase.below != 1:
                cause = "the first phase starts at 100%, and each later one lower"
                raise MisfitError(("phases", index, "below"), cause)
        return self


class Learning(Section):
    """What build_model is given. A change here calls for a new model, but for `tap_decay`."""

    steps_per_style: Annotated[Positive, Field(ge=10_000)] = 2_500_000
    discount: Annotated[Chance, Field(lt=1)] = 0.85
    turn_cost: Amount = 20.0
    health_worth: Amount = 2.25
    helper_worth: Amount = 4.0
    loss_penalty: Amount = 50.0
    style_drift: Chance = 0.03
    tap_decay: Annotated[Chance, Field(gt=0)] = 0.82
    sees_player_reach: bool = True


class Online(Section):
    """How the ally decides in play. Any model works with these."""

    epsilon: Chance = 0.02
    step_size: Amount = 0.01
    weight_limit: Amount = 1.0
    no_style_prior: Annotated[Chance, Field(lt=1)] = 0.15
    prompted_weight: Chance = 0.3
    ignored_weight: Multiplier = 1.4


class Scaling(Section):
    health: Annotated[Multiplier, Field(gt=0)] = 1.0
    damage: Multiplier = 1.0


class Difficulties(Section):
    easy: Scaling = Scaling(health=0.78, damage=0.7)
    normal: Scaling = Scaling()
    hard: Scaling = Scaling(health=1.04, damage=1.08)
