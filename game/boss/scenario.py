"""A whole boss scenario, and what in a valid one cannot work as it was meant to."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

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
    discount_caveats,
    require_known,
    steps_caveats,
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
        if (marked := len(self.arena.starts) - 3) != len(self.helpers):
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
        return _caveats(self)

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
        """Of the ally's MDP. A build meets only a small share of them."""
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
        """The largest that anything gives, or 0."""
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
        """Of an action of the ally's."""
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


def _caveats(scenario: BossScenario) -> Iterator[Caveat]:
    yield from _unwinnable(scenario)
    yield from discount_caveats(scenario.learning.discount)
    yield from steps_caveats(scenario.learning.steps_per_style)
    applied = {ability.status for ability in scenario.abilities.values()}
    for name in scenario.statuses:
        if name not in applied:
            yield ("statuses", name), "no ability applies this status"
    made = {name for phase in scenario.boss.phases for name in phase.attacks}
    for name in scenario.boss.attacks:
        if name not in made:
            yield ("boss", "attacks", name), "no phase makes this attack"
    summons = any(attack.summons for attack in scenario.boss.attacks.values())
    for number, helper in enumerate(scenario.helpers):
        if helper.summoned and not summons:
            yield ("helpers", number, "summoned"), "no attack summons this helper"


def _unwinnable(scenario: BossScenario) -> Iterator[Caveat]:
    most, health = most_damage(scenario), scenario.boss.health
    limit = f"the heroes deal at most {most:,} damage by the turn limit of {scenario.turn_limit}"
    if not most:
        yield ("abilities",), "this fight cannot be won: no usable ability damages the boss"
    elif most < health:
        yield ("boss", "health"), f"this fight cannot be won: {limit}"
    else:
        for name, scaling in scenario.difficulties:
            if most < (scaled := round(health * scaling.health)):
                cause = f"this fight cannot be won on {name}: the boss has {scaled:,} health"
                yield ("difficulties", name, "health"), f"{cause}, and {limit}"


def most_damage(scenario: BossScenario) -> int:
    """An upper bound on the damage that the boss can take in one fight.

    It supposes that the heroes are always in range and always lucky, that every helpful status is
    always on, and that every set-up is finished at no cost.
    """
    usable_by_hero = [_usable(scenario, hero.health) for hero in (scenario.player, scenario.ally)]
    usable = [ability for own in usable_by_hero for ability in own]
    on_foes = _statuses(scenario, [ability for ability in usable if ability.is_attack])
    on_heroes = _statuses(scenario, [ability for ability in usable if not ability.is_attack])
    boost = math.prod(max(1, status.deals) for status in on_heroes)
    boost *= math.prod(max(1, status.takes) for status in on_foes)

    def best_use(ability: Ability) -> int:
        hit = math.ceil(ability.damage * boost) * (2 if ability.double else 1)
        finisher = scenario.statuses[ability.status].finisher if ability.status else None
        # Only an attack finishes a mark on a foe, and only another ability one on a hero.
        finishing = {other.style for other in usable if other.is_attack == ability.is_attack}
        return hit + (finisher.damage if finisher and finisher.style in finishing else 0)

    total = scenario.turn_limit * sum(status.drain for status in on_foes)
    for own in usable_by_hero:
        turns_left = scenario.turn_limit
        for ability in sorted(own, key=best_use, reverse=True):
            uses = min(turns_left, math.ceil(scenario.turn_limit / (ability.cooldown + 1)))
            total += uses * best_use(ability)
            turns_left -= uses
    return total


def _usable(scenario: BossScenario, health: int) -> list[Ability]:
    """A hero must survive an ability's cost, and needs a second foe to turn to."""
    return [
        ability
        for ability in scenario.abilities.values()
        if ability.cost < health and (scenario.helpers or not ability.retarget)
    ]


def _statuses(scenario: BossScenario, abilities: list[Ability]) -> list[Status]:
    applied = {ability.status for ability in abilities}
    return [status for name, status in scenario.statuses.items() if name in applied]
