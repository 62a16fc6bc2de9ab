"""Measures the MDP's state and the partner's context, as `feature_table` lists them.

All of it is visible on the screen.
"""

from typing import Annotated

from ai.arrays import Ints
from ai.compiling import inlined, jitable
from ai.records import Table
from game.boss.rules.combat import has_status, is_set_up, partner
from game.boss.rules.feature_table import HERO_CAN_FINISH, PARTNER_CAN_FINISH
from game.boss.rules.heroes import usable_abilities
from game.boss.rules.movement import danger, distance
from game.boss.rules.structs import BOSS, Fight, Rules
from game.boss.scenario import MOST_STATUSES, BossScenario
from game.core.rules.engine import NONE
from game.core.rules.features import place_values, table_of

FALLEN = 0  # The one state of a fallen hero; no other has a health band of 0.
NEAR_REACH = 3  # Tiles. A target that is farther than this is far.
_LOW_SHARE, _HURT_SHARE = 0.25, 0.6  # Of a hero's health: the tops of the low and the hurt bands.


class Places:
    """The place value of each digit of the state."""

    threatened: int
    distance: int
    helpers: int
    status: Annotated[Ints, MOST_STATUSES]
    ally_health: int
    player_health: int
    same_target: int
    player_threatened: int
    cooling: int
    player_adjacent: int
    hunted: int
    wind_up_next: int
    phase: int
    fury: int


def compile_places(scenario: BossScenario) -> Table[Places]:
    places = place_values(scenario.state_features)
    statuses = [places.pop(f"status.{name}") for name in scenario.statuses]
    table = table_of(Places, places)
    table[0].status[: len(statuses)] = statuses
    return table


@jitable
def state(rules: Rules, place: Places, fight: Fight, hero: int) -> int:
    other = partner(hero)
    me, they = fight.units[hero], fight.units[other]
    if me.health == 0:
        return FALLEN
    reach = distance(rules, fight, hero, me.target)
    is_adjacent = rules.sees_player_reach and distance(rules, fight, other, they.target) <= 1
    key = (
        place.threatened * int(danger(rules, fight, me.tile) > 0)
        + place.distance * (int(reach > 1) + int(reach > NEAR_REACH))
        + place.helpers * _helpers(rules, fight, hero)
        + place.ally_health * _health_band(rules, fight, hero)
        + place.player_health * _health_band(rules, fight, other)
        + place.same_target * int(me.target == they.target)
        + place.player_threatened * int(danger(rules, fight, they.tile) > 0)
        + place.cooling * _cooling(rules, fight, hero)
        + place.player_adjacent * int(is_adjacent)
        + place.hunted * int(fight.units[BOSS].target == hero)
        + place.wind_up_next * int(winds_up_next(fight))
        + place.phase * fight.phase
        + place.fury * int(fight.turn >= rules.fury_from)
    )
    for status in range(rules.status_count):
        key += place.status[status] * _status(rules, fight, hero, status)
    return key


@jitable
def context(rules: Rules, fight: Fight, hero: int) -> int:
    """Which class a showing mark invites this hero to use, and which class they have no use of.

    A finisher that was asked for says little about a player, and neither does skipping a heal when
    nobody is hurt.
    """
    invited, unavailable, usable = NONE, NONE, usable_abilities(rules, fight, hero)
    for status in range(rules.status_count):
        if awaits(rules, fight, hero, status):
            invited = rules.statuses[status].finisher
    for style in range(rules.style_count):
        if not usable & rules.style_abilities[style]:
            unavailable = style
    return (invited + 1) * (rules.style_count + 1) + unavailable + 1


@inlined
def awaits(rules: Rules, fight: Fight, hero: int, status: int) -> bool:
    """Whether a mark is showing that this hero can finish: on their target, or on either hero."""
    return (
        is_set_up(rules, fight, hero, fight.units[hero].target, status)
        or is_set_up(rules, fight, hero, partner(hero), status)
        or is_set_up(rules, fight, hero, hero, status)
    )


@inlined
def winds_up_next(fight: Fight) -> bool:
    return fight.calm == 0 and fight.warning == NONE


@inlined
def _health_band(rules: Rules, fight: Fight, unit: int) -> int:
    share = fight.units[unit].health / rules.bodies[unit].health
    return int(share > 0) + int(share > _LOW_SHARE) + int(share > _HURT_SHARE)


@inlined
def _helpers(rules: Rules, fight: Fight, hero: int) -> int:
    """NO_HELPER, HELPER_ALIVE, or TARGETING_HELPER if the hero's target is one."""
    alive = 0
    for helper in range(BOSS + 1, rules.unit_count):
        alive |= int(fight.units[helper].health > 0)
    return alive + int(fight.units[hero].target != BOSS)


@inlined
def _status(rules: Rules, fight: Fight, hero: int, status: int) -> int:
    """For a set-up, a bit for each hero who can finish it. Otherwise, whether it is showing."""
    if rules.statuses[status].finisher == NONE:
        on_target = has_status(fight, fight.units[hero].target, status)
        return int(on_target or has_status(fight, hero, status))
    own, other = awaits(rules, fight, hero, status), awaits(rules, fight, partner(hero), status)
    return HERO_CAN_FINISH * int(own) + PARTNER_CAN_FINISH * int(other)


@inlined
def _cooling(rules: Rules, fight: Fight, hero: int) -> int:
    """A bit for each ability that has a cooldown."""
    bits = 0
    for ability in range(rules.ability_count):
        if rules.abilities[ability].cooldown > 0:
            bits = 2 * bits + int(fight.units[hero].ready_on[ability] > fight.turn)
    return bits
