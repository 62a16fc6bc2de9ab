"""What the player and the ally can do, and at whom."""

from enum import IntEnum

from ai.compiling import inlined, jitable
from game.boss.rules.combat import finishes, partner
from game.boss.rules.movement import danger, distance, is_free, move_action, step_toward
from game.boss.rules.structs import ALLY, BOSS, AbilityRecord, Aim, Fight, Rules, wait_action
from game.core.rules.engine import NONE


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


@inlined
def next_foe(rules: Rules, fight: Fight, foe: int) -> int:
    for _ in range(BOSS, rules.unit_count):
        foe = foe + 1 if foe + 1 < rules.unit_count else BOSS
        if fight.units[foe].health > 0:
            break
    return foe


@inlined
def _can_finish(rules: Rules, fight: Fight, hero: int, unit: int, style: int) -> bool:
    for status in range(rules.status_count):
        if finishes(rules, fight, hero, unit, status, style):
            return True
    return False


@inlined
def _friend_in_need(rules: Rules, fight: Fight, hero: int, ability: AbilityRecord) -> int:
    """Whom an ability for a friend is aimed at, or NONE if it would heal nobody.

    A fallen ally comes first, then a partner who is set up, and then whoever within range has lost
    more health.
    """
    friend = partner(hero)
    if fight.units[friend].health == 0:
        if friend == ALLY and ability.effects.heal > 0 and fight.revives > 0:
            return friend
    elif ability.effects.heal == 0 or _can_finish(rules, fight, hero, friend, ability.style):
        return friend
    own_loss = rules.bodies[hero].health - fight.units[hero].health
    friend_loss = rules.bodies[friend].health - fight.units[friend].health
    if fight.units[friend].health > 0 and friend_loss > own_loss:
        in_range = distance(rules, fight, hero, friend) <= ability.range
        return friend if in_range or own_loss == 0 else hero
    return hero if own_loss > 0 or ability.effects.heal == 0 else NONE


@inlined
def aimed_at(rules: Rules, fight: Fight, hero: int, ability: AbilityRecord) -> int:
    """The unit that an ability needs within its range, or NONE if it has no use."""
    if ability.aim == Aim.SELF:
        return hero
    if ability.aim == Aim.FRIEND:
        return _friend_in_need(rules, fight, hero, ability)
    return fight.units[hero].target


@inlined
def _lasting_obstacle(rules: Rules, fight: Fight, hero: int, number: int) -> Obstacle:
    """What prevents the use of an ability, leaving aside its range."""
    unit, ability = fight.units[hero], rules.abilities[number]
    if unit.ready_on[number] > fight.turn:
        return Obstacle.COOLING_DOWN
    if unit.health <= ability.effects.cost:
        return Obstacle.TOO_WEAK
    if ability.effects.retarget and next_foe(rules, fight, unit.target) == unit.target:
        return Obstacle.NO_OTHER_FOE
    if ability.aim == Aim.FRIEND and _friend_in_need(rules, fight, hero, ability) == NONE:
        return Obstacle.NOBODY_HURT
    return Obstacle.NOTHING


@jitable
def obstacle(rules: Rules, fight: Fight, hero: int, action: int) -> Obstacle:
    unit = fight.units[hero]
    if unit.health == 0:
        return Obstacle.FALLEN
    if action == wait_action(rules):
        return Obstacle.NOTHING
    if action >= rules.ability_count:
        is_open = is_free(rules, fight, rules.neighbours[unit.tile, action - rules.ability_count])
        return Obstacle.NOTHING if is_open else Obstacle.WAY_BLOCKED
    cause, ability = _lasting_obstacle(rules, fight, hero, action), rules.abilities[action]
    if cause != Obstacle.NOTHING:
        return cause
    if distance(rules, fight, hero, aimed_at(rules, fight, hero, ability)) > ability.range:
        return Obstacle.OUT_OF_RANGE
    return Obstacle.NOTHING


@jitable
def usable_abilities(rules: Rules, fight: Fight, hero: int) -> int:
    """A bit for each ability that the hero can use now, or could after walking into range."""
    usable = 0
    for number in range(rules.ability_count):
        if _lasting_obstacle(rules, fight, hero, number) == Obstacle.NOTHING:
            usable |= 1 << number
    return usable


@jitable
def pursue(rules: Rules, fight: Fight, hero: int, action: int) -> int:
    """The action itself if it is possible; a step toward its aim if that is safe; else a wait."""
    cause = obstacle(rules, fight, hero, action)
    if cause == Obstacle.NOTHING:
        return action
    if cause != Obstacle.OUT_OF_RANGE:
        return wait_action(rules)
    ability = rules.abilities[action]
    tile = step_toward(rules, fight, hero, aimed_at(rules, fight, hero, ability), ability.range)
    if danger(rules, fight, tile) > danger(rules, fight, fight.units[hero].tile):
        return wait_action(rules)
    return move_action(rules, fight, hero, tile)
