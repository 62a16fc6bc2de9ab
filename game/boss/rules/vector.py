"""Measures an observation's vector, as `feature_table` lists it. Every number is from 0 to 1."""

from ai.compiling import jitable
from game.boss.rules.combat import has_status, partner
from game.boss.rules.features import awaits, winds_up_next
from game.boss.rules.movement import danger, distance, is_free, is_hazardous, is_threatened
from game.boss.rules.structs import BOSS, DIRECTIONS, Aim, Fight, Rules
from game.core.env import Vectors
from game.core.rules.engine import NONE

_FAR = 10  # Tiles. A unit that is farther, or out of sight, is at a distance of 1.


class Offsets:
    """Where each group of features starts."""

    turn: int
    fury: int
    wind_up_next: int
    hunted: int
    phase: int
    warning: int
    threatened: int
    safe_step: int
    health: int
    column: int
    row: int
    distance: int
    my_target: int
    partner_target: int
    status: int
    can_finish: int
    partner_can_finish: int
    cooldown: int
    in_range: int
    partner_habit: int
    announced: int
    on_hazard: int
    shield: int


@jitable
def write_vector(
    rules: Rules, at: Offsets, fight: Fight, hero: int, announced: int, out: Vectors
) -> None:
    """`out` starts as zeros."""
    _write_dangers(rules, at, fight, hero, out)
    _write_units(rules, at, fight, hero, out)
    _write_abilities(rules, at, fight, hero, out)
    if 0 <= announced < rules.ability_count:
        out[at.announced + announced] = 1


@jitable
def _write_dangers(rules: Rules, at: Offsets, fight: Fight, hero: int, out: Vectors) -> None:
    here = fight.units[hero].tile
    out[at.turn] = (fight.turn - 1) / rules.turn_limit
    out[at.fury] = fight.turn >= rules.fury_from
    out[at.wind_up_next] = winds_up_next(fight)
    out[at.hunted] = fight.units[BOSS].target == hero
    out[at.phase + fight.phase] = 1
    if fight.warning != NONE:
        out[at.warning + fight.warning] = 1
        out[at.threatened] = is_threatened(rules, fight, here)
        out[at.threatened + 1] = is_threatened(rules, fight, fight.units[partner(hero)].tile)
    if rules.has_hazards:
        out[at.on_hazard] = is_hazardous(rules, fight, here)
        out[at.on_hazard + 1] = is_hazardous(rules, fight, fight.units[partner(hero)].tile)
    for direction in range(DIRECTIONS):
        tile = rules.neighbours[here, direction]
        is_safe = is_free(rules, fight, tile) and not danger(rules, fight, tile)
        out[at.safe_step + direction] = is_safe


@jitable
def _write_units(rules: Rules, at: Offsets, fight: Fight, hero: int, out: Vectors) -> None:
    last_tile = rules.tile_count - 1
    for unit in range(rules.unit_count):
        place = unit if unit >= BOSS else int(unit != hero)
        tile = fight.units[unit].tile
        out[at.health + place] = fight.units[unit].health / rules.bodies[unit].health
        out[at.column + place] = rules.columns[tile] / max(1, rules.columns[last_tile])
        out[at.row + place] = rules.rows[tile] / rules.rows[last_tile]
        if rules.most_shield and unit <= BOSS:
            out[at.shield + place] = fight.units[unit].shield / rules.most_shield
        if unit != hero:
            out[at.distance + place - 1] = min(distance(rules, fight, hero, unit), _FAR) / _FAR
        for status in range(rules.status_count):
            out[at.status + place * rules.status_count + status] = has_status(fight, unit, status)
    out[at.my_target + fight.units[hero].target - BOSS] = 1
    out[at.partner_target + fight.units[partner(hero)].target - BOSS] = 1


@jitable
def _write_abilities(rules: Rules, at: Offsets, fight: Fight, hero: int, out: Vectors) -> None:
    me, other = fight.units[hero], partner(hero)
    to_target = distance(rules, fight, hero, me.target)
    to_partner = distance(rules, fight, hero, other)
    for status in range(rules.status_count):
        out[at.can_finish + status] = awaits(rules, fight, hero, status)
        out[at.partner_can_finish + status] = awaits(rules, fight, other, status)
    for number in range(rules.ability_count):
        ability = rules.abilities[number]
        reach = to_partner if ability.aim == Aim.FRIEND else to_target
        turns_left = max(0, me.ready_on[number] - fight.turn)
        out[at.cooldown + number] = turns_left / max(1, ability.cooldown)
        out[at.in_range + number] = ability.aim == Aim.SELF or reach <= ability.range
        out[at.partner_habit + number] = fight.units[other].habits[number]
