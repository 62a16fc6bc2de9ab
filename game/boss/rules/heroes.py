"""What the player and the ally can do, and what happens when they do it."""

from enum import IntEnum

from ai.arrays import Record
from ai.compiling import jitable
from game.boss.rules.combat import (
    apply_status,
    hurt,
    is_set_up,
    partner,
    restore,
    revive,
    scaled_damage,
)
from game.boss.rules.movement import (
    distance,
    is_free,
    is_threatened,
    move,
    move_action,
    refuge,
    step_toward,
)
from game.boss.rules.structs import ALLY, BOSS, FIRST_MOVE, WAIT, Aim, Happening, report
from game.core.engine import NONE, roll


class Obstacle(IntEnum):
    """Why an action cannot be taken now."""

    NOTHING = 0
    OUT_OF_RANGE = 1  # The only one that walking cures.
    COOLING_DOWN = 2
    TOO_WEAK = 3
    NOBODY_HURT = 4
    NO_OTHER_FOE = 5
    WAY_BLOCKED = 6
    FALLEN = 7


@jitable
def next_foe(rules: Record, fight: Record, foe: int) -> int:
    for _ in range(BOSS, rules.unit_count):
        foe = foe + 1 if foe + 1 < rules.unit_count else BOSS
        if fight.units[foe].health > 0:
            break
    return foe


@jitable
def _can_finish(rules: Record, fight: Record, hero: int, unit: int, style: int) -> bool:
    finishes = False
    for status in range(rules.status_count):
        if rules.statuses[status].finisher == style:
            finishes |= is_set_up(rules, fight, hero, unit, status)
    return finishes


@jitable
def _friend_in_need(rules: Record, fight: Record, hero: int, ability: Record) -> int:
    """A fallen ally, then a set-up partner, then whoever within range has lost more health."""
    friend = partner(hero)
    if fight.units[friend].health == 0:
        if friend == ALLY and ability.heal > 0 and fight.revives > 0:
            return friend
    elif ability.heal == 0 or _can_finish(rules, fight, hero, friend, ability.style):
        return friend
    own_loss = rules.bodies[hero].health - fight.units[hero].health
    friend_loss = rules.bodies[friend].health - fight.units[friend].health
    if fight.units[friend].health > 0 and friend_loss > own_loss:
        in_range = distance(rules, fight, hero, friend) <= ability.range
        return friend if in_range or own_loss == 0 else hero
    return hero if own_loss > 0 or ability.heal == 0 else NONE


@jitable
def aimed_at(rules: Record, fight: Record, hero: int, ability: Record) -> int:
    """The unit that an ability needs within its range, or NONE if it has no use."""
    if ability.aim == Aim.SELF:
        return hero
    if ability.aim == Aim.FRIEND:
        return _friend_in_need(rules, fight, hero, ability)
    return fight.units[hero].target


@jitable
def _is_cooling(fight: Record, hero: int, number: int) -> bool:
    return fight.units[hero].ready_on[number] > fight.turn


@jitable
def _is_too_weak(fight: Record, hero: int, ability: Record) -> bool:
    return fight.units[hero].health <= ability.cost


@jitable
def _lacks_other_foe(rules: Record, fight: Record, hero: int, ability: Record) -> bool:
    target = fight.units[hero].target
    return ability.retarget > 0 and next_foe(rules, fight, target) == target


@jitable
def _lacks_patient(rules: Record, fight: Record, hero: int, ability: Record) -> bool:
    is_hurt = fight.units[hero].health < rules.bodies[hero].health
    if ability.aim != Aim.FRIEND or is_hurt:
        return False
    return _friend_in_need(rules, fight, hero, ability) == NONE


@jitable
def obstacle(rules: Record, fight: Record, hero: int, action: int) -> Obstacle:
    unit = fight.units[hero]
    if unit.health == 0:
        return Obstacle.FALLEN
    if action == WAIT:
        return Obstacle.NOTHING
    if action >= FIRST_MOVE:
        is_open = is_free(rules, fight, rules.neighbours[unit.tile, action - FIRST_MOVE])
        return Obstacle.NOTHING if is_open else Obstacle.WAY_BLOCKED
    ability = rules.abilities[action]
    if _is_cooling(fight, hero, action):
        return Obstacle.COOLING_DOWN
    if _is_too_weak(fight, hero, ability):
        return Obstacle.TOO_WEAK
    if _lacks_other_foe(rules, fight, hero, ability):
        return Obstacle.NO_OTHER_FOE
    if _lacks_patient(rules, fight, hero, ability):
        return Obstacle.NOBODY_HURT
    if distance(rules, fight, hero, aimed_at(rules, fight, hero, ability)) > ability.range:
        return Obstacle.OUT_OF_RANGE
    return Obstacle.NOTHING


@jitable
def usable_abilities(rules: Record, fight: Record, hero: int) -> int:
    """A bit for each ability that the hero can use now, or could after walking into range."""
    usable = 0
    for number in range(rules.ability_count):
        ability = rules.abilities[number]
        is_barred = (
            _is_cooling(fight, hero, number)
            | _is_too_weak(fight, hero, ability)
            | _lacks_other_foe(rules, fight, hero, ability)
            | _lacks_patient(rules, fight, hero, ability)
        )
        usable |= int(not is_barred) << number
    return usable


@jitable
def pursue(rules: Record, fight: Record, hero: int, action: int) -> int:
    """The action itself if it is possible; a step toward its aim if that is safe; else WAIT."""
    hindrance = obstacle(rules, fight, hero, action)
    if hindrance == Obstacle.NOTHING:
        return action
    if hindrance != Obstacle.OUT_OF_RANGE:
        return WAIT
    ability = rules.abilities[action]
    tile = step_toward(rules, fight, hero, aimed_at(rules, fight, hero, ability), ability.range)
    if is_threatened(rules, fight, tile) and not is_threatened(
        rules, fight, fight.units[hero].tile
    ):
        return WAIT
    return move_action(rules, fight, hero, tile)


@jitable
def is_caught(
    rules: Record, fight: Record, hero: int, ability: Record, aim: int, unit: int
) -> bool:
    """Whether an attack on `aim` hits this unit."""
    if unit == hero or fight.units[unit].health == 0 or (unit < BOSS and not rules.friendly_fire):
        return False
    if ability.aim == Aim.AROUND:
        return distance(rules, fight, hero, unit) <= ability.range
    return distance(rules, fight, aim, unit) <= ability.area


@jitable
def _finish(rules: Record, fight: Record, hero: int, unit: int, style: int) -> None:
    """Spend the marks that this class of ability finishes. A friend's burst hits their target."""
    for status in range(rules.status_count):
        if rules.statuses[status].finisher == style and is_set_up(rules, fight, hero, unit, status):
            fight.units[unit].status_until[status] = 0
            victim = unit if unit >= BOSS else fight.units[unit].target
            report(fight, Happening.COMBO, hero, victim, rules.statuses[status].bonus, status)
            hurt(rules, fight, hero, victim, rules.statuses[status].bonus, 1)


@jitable
def _attack(rules: Record, fight: Record, hero: int, ability: Record, aim: int, times: int) -> None:
    for unit in range(rules.unit_count):
        if is_caught(rules, fight, hero, ability, aim, unit):
            damage = scaled_damage(rules, fight, hero, unit, float(ability.damage))
            hurt(rules, fight, hero, unit, damage, times)
            if unit >= BOSS:
                _finish(rules, fight, hero, unit, ability.style)
                apply_status(rules, fight, hero, unit, ability.status)


@jitable
def _aid(rules: Record, fight: Record, hero: int, ability: Record, friend: int, times: int) -> None:
    if fight.units[friend].health == 0:
        fight.revives -= 1
        revive(rules, fight, hero, friend, rules.revive_health)
    else:
        restore(rules, fight, hero, friend, ability.heal * times)
    _finish(rules, fight, hero, friend, ability.style)
    apply_status(rules, fight, hero, friend, ability.status)


@jitable
def act(rules: Record, fight: Record, hero: int, action: int) -> None:
    """Carry out an action that has no obstacle."""
    unit = fight.units[hero]
    if action >= FIRST_MOVE:
        if action != WAIT:
            move(fight, hero, rules.neighbours[unit.tile, action - FIRST_MOVE])
        return
    ability = rules.abilities[action]
    aim = aimed_at(rules, fight, hero, ability)
    unit.ready_on[action] = fight.turn + ability.cooldown + 1
    report(fight, Happening.USED, hero, aim, 0, action)
    hurt(rules, fight, hero, hero, ability.cost, 1)
    times = 2 if roll(fight.dice) < ability.double else 1
    if ability.aim == Aim.FOE or ability.aim == Aim.AROUND:
        _attack(rules, fight, hero, ability, aim, times)
    else:
        _aid(rules, fight, hero, ability, aim, times)
    if ability.retarget:
        unit.target = next_foe(rules, fight, unit.target)
    if ability.dash > 0:
        move(fight, hero, refuge(rules, fight, hero, ability.dash))
