"""What happens when a hero acts: a function for each of the scenario's `Effects`."""

from ai.compiling import inlined, jitable
from game.boss.rules.combat import (
    apply_status,
    finishes,
    hurt,
    restore,
    revive,
    scaled_damage,
    shield,
)
from game.boss.rules.heroes import aimed_at, next_foe
from game.boss.rules.movement import distance, move, refuge, shove
from game.boss.rules.structs import (
    BOSS,
    AbilityRecord,
    Aim,
    EventKind,
    Fight,
    Rules,
    report,
    wait_action,
)


@jitable
def carry_out(rules: Rules, fight: Fight, hero: int, action: int, times: int) -> None:
    """Carry out an action that has no obstacle. `times` is 2 for a lucky one, and otherwise 1."""
    if action < rules.ability_count:
        _use_ability(rules, fight, hero, action, times)
    elif action < wait_action(rules):
        move(fight, hero, rules.neighbours[fight.units[hero].tile, action - rules.ability_count])


@jitable
def _use_ability(rules: Rules, fight: Fight, hero: int, number: int, times: int) -> None:
    """The effects, in the order in which they happen."""
    ability = rules.abilities[number]
    effects, aim = ability.effects, aimed_at(rules, fight, hero, ability)
    fight.units[hero].ready_on[number] = fight.turn + ability.cooldown + 1
    report(fight, EventKind.USED, hero, aim, 0, number)
    if effects.cost:
        _cost(rules, fight, hero, effects.cost)
    touched = 0  # A bit for each unit.
    for unit in range(rules.unit_count):
        if not _is_touched(rules, fight, hero, ability, aim, unit):
            continue
        touched |= 1 << unit
        if effects.damage:
            _damage(rules, fight, hero, unit, effects.damage, times)
        if effects.heal:
            _heal(rules, fight, hero, unit, effects.heal * times)
        if effects.shield:
            shield(fight, hero, unit, effects.shield)
        if unit >= BOSS or not _is_attack(ability):  # Friendly fire only hurts.
            _finish_set_ups(rules, fight, hero, unit, ability.style)
            apply_status(rules, fight, hero, unit, ability.status)
    if effects.push or effects.pull:  # Only now, since who is touched depends on the tiles.
        _shove_foes(rules, fight, hero, touched, effects.push - effects.pull)
    if effects.retarget:
        _retarget(rules, fight, hero)
    if effects.dash:
        _dash(rules, fight, hero, effects.dash)


@inlined
def _is_attack(ability: AbilityRecord) -> bool:
    return ability.aim == Aim.FOE or ability.aim == Aim.AROUND


@inlined
def _is_touched(
    rules: Rules, fight: Fight, hero: int, ability: AbilityRecord, aim: int, unit: int
) -> bool:
    """Whether an ability that is aimed at `aim` affects this unit."""
    if not _is_attack(ability):
        return unit == aim
    if unit == hero or fight.units[unit].health == 0 or (unit < BOSS and not rules.friendly_fire):
        return False
    if ability.aim == Aim.AROUND:
        return distance(rules, fight, hero, unit) <= ability.range
    return distance(rules, fight, aim, unit) <= ability.area


@jitable
def _cost(rules: Rules, fight: Fight, hero: int, amount: int) -> None:
    hurt(rules, fight, hero, hero, amount, 1)


@jitable
def _damage(rules: Rules, fight: Fight, hero: int, unit: int, amount: int, times: int) -> None:
    hurt(rules, fight, hero, unit, scaled_damage(rules, fight, hero, unit, float(amount)), times)


@jitable
def _heal(rules: Rules, fight: Fight, hero: int, friend: int, amount: int) -> None:
    if fight.units[friend].health > 0:
        restore(rules, fight, hero, friend, amount)
    else:
        fight.revives -= 1
        revive(rules, fight, hero, friend, rules.revive_health)


@jitable
def _finish_set_ups(rules: Rules, fight: Fight, hero: int, unit: int, style: int) -> None:
    """Spend the marks that this class finishes. A mark on a hero hurts that hero's target."""
    for status in range(rules.status_count):
        if finishes(rules, fight, hero, unit, status, style):
            fight.units[unit].status_until[status] = 0
            victim = unit if unit >= BOSS else fight.units[unit].target
            report(fight, EventKind.COMBO, hero, victim, rules.statuses[status].bonus, status)
            hurt(rules, fight, hero, victim, rules.statuses[status].bonus, 1)


@jitable
def _shove_foes(rules: Rules, fight: Fight, hero: int, touched: int, steps: int) -> None:
    for foe in range(BOSS, rules.unit_count):
        if touched >> foe & 1:
            shove(rules, fight, hero, foe, steps)


@jitable
def _retarget(rules: Rules, fight: Fight, hero: int) -> None:
    fight.units[hero].target = next_foe(rules, fight, fight.units[hero].target)


@jitable
def _dash(rules: Rules, fight: Fight, hero: int, steps: int) -> None:
    move(fight, hero, refuge(rules, fight, hero, steps))
