"""The parts of a valid boss scenario that cannot work as they were meant to."""

import math
from collections.abc import Iterator
from typing import Any

from game.boss.sections import Ability, Status
from game.storage.schema import Caveat, discount_caveats, steps_caveats


def caveats(scenario: Any) -> Iterator[Caveat]:
    """`scenario` is a `BossScenario`. It is not typed as one because its module imports this."""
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


def _unwinnable(scenario: Any) -> Iterator[Caveat]:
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


def most_damage(scenario: Any) -> int:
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


def _usable(scenario: Any, health: int) -> list[Ability]:
    """A hero must survive an ability's cost, and needs a second foe to turn to."""
    return [
        ability
        for ability in scenario.abilities.values()
        if ability.cost < health and (scenario.helpers or not ability.retarget)
    ]


def _statuses(scenario: Any, abilities: list[Ability]) -> list[Status]:
    applied = {ability.status for ability in abilities}
    return [status for name, status in scenario.statuses.items() if name in applied]
