"""The schema of a whole boss scenario. Its sections are in `game.boss.sections`."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from game.boss.caveats import caveats
from game.boss.rules.arena import Arena
from game.boss.sections import (
    Ability,
    Ally,
    Attack,
    Boss,
    Difficulties,
    Finisher,
    Helper,
    Hero,
    Learning,
    Online,
    Scaling,
    Status,
)
from game.storage.schema import (
    AnyCase,
    Caveat,
    File,
    MisfitError,
    Name,
    Positive,
    Text,
    Title,
    require_known,
)

MOST_ABILITIES = 16
MOST_STATUSES = 8
MOST_CLASSES = 6
MOST_FOES = 4
MOST_STATES = 10**12
MOVES = ("north", "east", "south", "west")
RESERVED_NAMES = (*MOVES, "walk", "wait")


class BossScenario(File):
    mode: Annotated[Literal["boss"], AnyCase]
    name: Title
    about: Text = Field("", max_length=240)
    look: Annotated[Literal["vault", "mire"], AnyCase] = "vault"
    map: str
    turn_limit: Annotated[Positive, Field(le=1000)]
    friendly_fire: bool = False
    player: Hero
    ally: Ally
    boss: Boss
    helpers: list[Helper] = Field(default_factory=list, max_length=MOST_FOES - 1)
    abilities: dict[Name, Ability] = Field(min_length=2, max_length=MOST_ABILITIES)
    statuses: dict[Name, Status] = Field(default_factory=dict, max_length=MOST_STATUSES)
    difficulties: Difficulties = Difficulties()
    learning: Learning = Field(default_factory=Learning)
    online: Online = Field(default_factory=Online)

    @field_validator("map")
    @classmethod
    def _tidy_map(cls, text: str) -> str:
        return "\n".join(Arena.parse(text).rows)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        for name, ability in self.abilities.items():
            require_known(("abilities", name, "status"), "status", ability.status, self.statuses)
            if name in RESERVED_NAMES:
                raise MisfitError(("abilities", name), f"{name!r} is reserved for moving")
        if not 1 <= len(self.styles) <= MOST_CLASSES:
            raise MisfitError(("abilities",), f"use between 1 and {MOST_CLASSES} classes")
        for name, status in self.statuses.items():
            if status.finisher:
                place = ("statuses", name, "finisher", "class")
                require_known(place, "class", status.finisher.style, self.styles)
        if (marked := self.arena.tiles.count("H")) != len(self.helpers):
            cause = f"the map has {marked} H, but `helpers` lists {len(self.helpers)}"
            raise MisfitError(("map",), cause)
        for name, attack in self.boss.attacks.items():
            if attack.summons and not any(helper.summoned for helper in self.helpers):
                cause = "there is nobody to summon: give a helper `summoned: yes`"
                raise MisfitError(("boss", "attacks", name, "summons"), cause)
        if self.state_count > MOST_STATES:
            cause = (
                f"with these statuses and phases the ally has {self.state_count:,} states, past "
                f"the limit of {MOST_STATES:,}; drop a cooldown or a status"
            )
            raise MisfitError(("abilities",), cause)
        return self

    def caveats(self, context: None) -> Iterator[Caveat]:
        return caveats(self)

    @property
    def state_features(self) -> dict[str, int]:
        """The digits of the MDP's state, each with its radix.

        Those that matter most come first, so that dividing a state gives the coarser states that
        rare ones fall back on.
        """
        statuses = self.statuses.items()
        return {
            "threatened": 2,
            "distance": 3,
            "helpers": 3,
            **{f"status.{name}": 4 if status.finisher else 2 for name, status in statuses},
            "ally_health": 4,
            "player_health": 4,
            "same_target": 2,
            "player_threatened": 2,
            "cooling": 2 ** sum(ability.cooldown > 0 for ability in self.abilities.values()),
            "player_adjacent": 2,
            "hunted": 2,
            "wind_up_next": 2,
            "phase": len(self.boss.phases),
            "fury": 2,
        }

    @property
    def state_count(self) -> int:
        """How many states the ally's MDP has. A build meets only a small share of them."""
        return math.prod(self.state_features.values())

    @cached_property
    def arena(self) -> Arena:
        return Arena.parse(self.map)

    @cached_property
    def styles(self) -> tuple[str, ...]:
        """The ability classes, which are the POMDP's states."""
        return tuple(dict.fromkeys(a.style for a in self.abilities.values() if a.style))

    @property
    def set_ups(self) -> dict[str, Finisher]:
        """The abilities that leave a mark for the other hero, each with its finisher."""
        marks = {name: self.statuses.get(a.status or "") for name, a in self.abilities.items()}
        return {name: mark.finisher for name, mark in marks.items() if mark and mark.finisher}

    @property
    def has_hazards(self) -> bool:
        return any(attack.hazard for attack in self.boss.attacks.values())

    @property
    def most_shield(self) -> int:
        """The largest shield that any ability or attack gives, or 0."""
        abilities = (ability.shield for ability in self.abilities.values())
        return max(*abilities, *(attack.shield for attack in self.boss.attacks.values()))

    @property
    def unit_keys(self) -> list[str]:
        """What the JSON calls the `units`."""
        return ["player", "ally", "boss", *(f"helper{n + 1}" for n in range(len(self.helpers)))]

    @property
    def units(self) -> tuple[Hero, ...]:
        return (self.player, self.ally, self.boss, *self.helpers)

    def ability_name(self, action: int) -> str:
        """The name of one of the ally's actions."""
        return dict(enumerate(self.abilities)).get(action, "wait")

    def at_difficulty(self, difficulty: str | None) -> Self:
        return self.scaled(getattr(self.difficulties, difficulty)) if difficulty else self

    def scaled(self, scaling: Scaling) -> Self:
        """With the foes scaled. The ally's state holds only shares of health, so its model fits."""

        def scaled(section: Any, **changes: object) -> Any:
            changes["damage"] = round(section.damage * scaling.damage)
            if isinstance(section, Hero):
                changes["health"] = max(1, round(section.health * scaling.health))
            if isinstance(section, Attack) and section.hazard:
                changes["hazard"] = scaled(section.hazard)
            return section.model_copy(update=changes)

        attacks = {name: scaled(attack) for name, attack in self.boss.attacks.items()}
        boss, helpers = scaled(self.boss, attacks=attacks), list(map(scaled, self.helpers))
        return self.model_copy(update={"boss": boss, "helpers": helpers})
