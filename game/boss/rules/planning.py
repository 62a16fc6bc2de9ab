"""Thinking ahead: each of the player's actions is tried on a copy of what the screen shows.

On the first turn of a copy the ally makes its announced move. After that both heroes follow a
plain rollout policy. The caller gives rules without luck, and the real dice are never copied.

Not every ally finishes the player's set-ups, so a later combo of the ally's counts only by the
share of such set-ups that it has finished in this fight.
"""

from typing import Annotated

from ai.arrays import Ints
from ai.compiling import inlined, jitable
from game.boss.rules.combat import finishes
from game.boss.rules.heroes import aimed_at, usable_abilities
from game.boss.rules.movement import danger, distance, move_action, refuge
from game.boss.rules.structs import ALLY, BOSS, PLAYER, EventKind, Fight, Rules, wait_action
from game.boss.rules.turn import is_won, play_turn
from game.boss.scenario import MOST_STATUSES
from game.core.rules.engine import NONE

_DEPTH = 4  # Turns.
_DISCOUNT = 0.55  # Steep, since the real ally soon departs from the rollout policy.
_HELPER_WORTH = 2.0  # A point of a helper's health, in points of the boss's.
# These two are in shares of the boss's whole health.
_HERO_WORTHS = (0.25, 0.12)  # Of the player's whole health, and of the ally's.
_OUTCOME = 0.5  # Gained by a win, and lost by a defeat.
_FAR_OFF = 0.3  # The rollout policy's share of an ability's worth, if it must walk first.
# Settles a tie for the rollout policy's choice, which walks toward a foe beyond the horizon.
_TIE = 1e-9


class SetUpCounts:
    """For each status: the player's set-ups that were left for the ally, and those it finished."""

    offered: Annotated[Ints, MOST_STATUSES]
    finished: Annotated[Ints, MOST_STATUSES]


@jitable
def count_last_turn(rules: Rules, fight: Fight, tally: SetUpCounts) -> None:
    """Add the last turn's set-ups and finishers to the tally.

    A set-up that the ally finishes on the same turn is left out. The ally had already announced
    that move, so it says nothing of whether the ally responds.
    """
    for status in range(rules.status_count):
        offered = _happened(fight, EventKind.MARKED, PLAYER, status)
        finished = _happened(fight, EventKind.COMBO, ALLY, status)
        tally.offered[status] += offered and not finished
        tally.finished[status] += finished and not offered


@jitable
def _happened(fight: Fight, kind: EventKind, hero: int, status: int) -> bool:
    for index in range(fight.event_count):
        event = fight.events[index]
        if event.kind == kind.value and event.actor == hero and event.subject == status:
            return True
    return False


@jitable
def _unlikely_gain(rules: Rules, copy: Fight, tally: SetUpCounts) -> float:
    """The part of the ally's combos in the last turn that it is not expected to deliver."""
    damage = 0.0
    for index in range(copy.event_count):
        event = copy.events[index]
        if event.kind == EventKind.COMBO and event.actor == ALLY:
            share = (1 + tally.finished[event.subject]) / (1 + tally.offered[event.subject])
            damage += max(0.0, 1 - share) * event.amount
    return damage / rules.bodies[BOSS].health


@jitable
def copy_visible(rules: Rules, fight: Fight, copy: Fight) -> None:
    """Copy all that the rules read of a fight, except the dice."""
    copy.turn, copy.over, copy.phase = fight.turn, fight.over, fight.phase
    copy.calm, copy.attacks_made, copy.revives = fight.calm, fight.attacks_made, fight.revives
    copy.warning, copy.warning_tile = fight.warning, fight.warning_tile
    copy.hazard, copy.hazard_tile = fight.hazard, fight.hazard_tile
    copy.hazard_until = fight.hazard_until
    for index in range(rules.unit_count):
        unit, twin = fight.units[index], copy.units[index]
        twin.tile, twin.health, twin.target = unit.tile, unit.health, unit.target
        twin.shield = unit.shield
        for ability in range(rules.ability_count):
            twin.ready_on[ability] = unit.ready_on[ability]
        for status in range(rules.status_count):
            twin.status_until[status] = unit.status_until[status]
            twin.status_from[status] = unit.status_from[status]


@jitable
def action_value(
    rules: Rules, copy: Fight, tally: SetUpCounts, action: int, announced: int
) -> float:
    """The discounted gain in the potential over a rollout. It plays on `copy`, and changes it."""
    value = _TIE if action == _rollout_action(rules, copy, PLAYER) else 0.0
    weight, before = 1.0, _potential(rules, copy)
    for turn in range(_DEPTH):
        if turn:
            action = _rollout_action(rules, copy, PLAYER)
            announced = _rollout_action(rules, copy, ALLY)
        play_turn(rules, copy, action, announced)
        after = _potential(rules, copy)
        value += weight * (after - before - (_unlikely_gain(rules, copy, tally) if turn else 0.0))
        weight, before = weight * _DISCOUNT, after
        if copy.over:
            break
    return value


@jitable
def _potential(rules: Rules, fight: Fight) -> float:
    """A hero's last point of health counts three times the first."""
    foes = float(fight.units[BOSS].health + fight.units[BOSS].shield)
    for helper in range(BOSS + 1, rules.unit_count):
        foes += _HELPER_WORTH * fight.units[helper].health
    worth = _OUTCOME if is_won(fight) else -foes / rules.bodies[BOSS].health - _OUTCOME * fight.over
    for hero in range(BOSS):
        lost = 1 - fight.units[hero].health / rules.bodies[hero].health
        worth -= _HERO_WORTHS[hero] * lost * (1 + lost) / 2
    return worth


@jitable
def _rollout_action(rules: Rules, fight: Fight, hero: int) -> int:
    """Dodge if need be, and otherwise use the ability that does the most at once."""
    if fight.units[hero].health == 0:
        return NONE
    usable = usable_abilities(rules, fight, hero)
    if danger(rules, fight, fight.units[hero].tile):
        dodge = _dodge(rules, fight, hero, usable)
        if dodge != NONE:
            return dodge
    best, best_worth = wait_action(rules), 0.0
    for number in range(rules.ability_count):
        if usable >> number & 1:
            worth = _worth_now(rules, fight, hero, number)
            if worth > best_worth:
                best, best_worth = number, worth
    return best


@jitable
def _dodge(rules: Rules, fight: Fight, hero: int, usable: int) -> int:
    """A step to safety, which only the player can choose; else a dash; else NONE."""
    if hero == PLAYER:
        tile = refuge(rules, fight, hero, 1)
        if not danger(rules, fight, tile):
            return move_action(rules, fight, hero, tile)
    for number in range(rules.ability_count):
        if usable >> number & 1 and rules.abilities[number].effects.dash:
            return number
    return NONE


@inlined
def _worth_now(rules: Rules, fight: Fight, hero: int, number: int) -> float:
    """Its damage and healing, with that of any set-up that it finishes."""
    ability = rules.abilities[number]
    aim, effects = aimed_at(rules, fight, hero, ability), ability.effects
    worth = effects.damage + effects.heal - effects.cost
    for status in range(rules.status_count):
        if finishes(rules, fight, hero, aim, status, ability.style):
            worth += rules.statuses[status].bonus
    return worth * (1.0 if distance(rules, fight, hero, aim) <= ability.range else _FAR_OFF)
