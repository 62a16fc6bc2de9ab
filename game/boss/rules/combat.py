"""Damage, healing and statuses: what the actions of heroes and foes are made of."""

from ai.compiling import inlined, jitable
from game.boss.rules.movement import nearest_free_tile
from game.boss.rules.structs import ALLY, BOSS, HEROES, PLAYER, EventKind, Fight, Rules, report
from game.core.rules.engine import NONE


@inlined
def partner(hero: int) -> int:
    return ALLY if hero == PLAYER else PLAYER


@inlined
def has_status(fight: Fight, unit: int, status: int) -> bool:
    return fight.units[unit].status_until[status] >= fight.turn


@inlined
def is_set_up(rules: Rules, fight: Fight, hero: int, unit: int, status: int) -> bool:
    """Whether a unit bears this mark from the hero's partner. Nobody finishes their own."""
    return (
        has_status(fight, unit, status)
        and (rules.statuses[status].finisher != NONE)
        and (fight.units[unit].status_from[status] == partner(hero))
    )


@inlined
def finishes(rules: Rules, fight: Fight, hero: int, unit: int, status: int, style: int) -> bool:
    """Whether the hero would finish this set-up on the unit, with an ability of that class."""
    return rules.statuses[status].finisher == style and is_set_up(rules, fight, hero, unit, status)


@jitable
def apply_status(rules: Rules, fight: Fight, hero: int, unit: int, status: int) -> None:
    if status != NONE and fight.units[unit].health > 0:
        fight.units[unit].status_until[status] = fight.turn + rules.statuses[status].turns
        fight.units[unit].status_from[status] = hero
        report(fight, EventKind.MARKED, hero, unit, 0, status)


@inlined
def scaled_damage(rules: Rules, fight: Fight, attacker: int, victim: int, base: float) -> int:
    for status in range(rules.status_count):
        deals, takes = rules.statuses[status].deals, rules.statuses[status].takes
        base *= deals if has_status(fight, attacker, status) else 1.0
        base *= takes if has_status(fight, victim, status) else 1.0
    return int(min(base, 1e9) + 0.5)


@jitable
def shield(fight: Fight, giver: int, unit: int, amount: int) -> None:
    """Shields do not add up: the larger one stays."""
    if fight.units[unit].health > 0 and amount > fight.units[unit].shield:
        fight.units[unit].shield = amount
        report(fight, EventKind.SHIELDED, giver, unit, amount, 0)


@jitable
def _block(fight: Fight, unit: int, amount: int) -> int:
    """Returns how much of the damage the unit's shield takes."""
    blocked = min(amount, fight.units[unit].shield)
    fight.units[unit].shield -= blocked
    report(fight, EventKind.BLOCKED, unit, unit, blocked, 0)
    return blocked


@jitable
def hurt(rules: Rules, fight: Fight, attacker: int, victim: int, amount: int, times: int) -> None:
    """`times` is 2 for a lucky hit, and otherwise 1."""
    unit = fight.units[victim]
    if unit.health == 0 or amount == 0:
        return
    amount *= times
    if unit.shield and attacker != victim:  # No shield pays an ability's cost.
        amount -= _block(fight, victim, amount)
    unit.health = max(0, unit.health - amount)
    report(fight, EventKind.HIT, attacker, victim, amount, times)
    if unit.health > 0:
        return
    report(fight, EventKind.FELL, victim, victim, 0, 0)
    unit.shield = 0
    for status in range(rules.status_count):
        unit.status_until[status] = 0
    for hero in HEROES:
        if fight.units[hero].target == victim:
            fight.units[hero].target = BOSS


@jitable
def restore(rules: Rules, fight: Fight, healer: int, patient: int, amount: int) -> None:
    gain = min(amount, rules.bodies[patient].health - fight.units[patient].health)
    if gain > 0:
        fight.units[patient].health += gain
        report(fight, EventKind.HEALED, healer, patient, gain, 0)


@jitable
def revive(rules: Rules, fight: Fight, reviver: int, unit: int, health: int) -> None:
    fight.units[unit].tile = nearest_free_tile(rules, fight, fight.units[unit].tile)
    fight.units[unit].health = min(health, rules.bodies[unit].health)
    report(fight, EventKind.ROSE, reviver, unit, fight.units[unit].health, fight.units[unit].tile)
