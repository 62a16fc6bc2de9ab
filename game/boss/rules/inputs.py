"""What the value network is given of a fight, from one hero's side. All of it is on the screen.

Unlike an observation's vector, this holds nothing of what the partner has done, so that an ally
with no player model can share it. Every number is from 0 to 1.
"""

from typing import Annotated

from ai.arrays import Ints
from ai.compiling import jitable
from ai.records import Table
from game.boss.rules.combat import has_status, partner
from game.boss.rules.features import awaits
from game.boss.rules.foes import next_attack, turns_on_prey
from game.boss.rules.movement import distance, is_hazardous, is_threatened
from game.boss.rules.structs import BOSS, Fight, Rules
from game.boss.scenario import MOST_ABILITIES, BossScenario
from game.core.env import Vectors
from game.core.rules.engine import NONE
from game.core.rules.features import offsets, table_of

_LOW_HEALTH = 0.3
_CLOCK = 4  # The inputs for the turns until the next warning. The last stands for any more.
_SOON = 10  # The inputs for the fury and the turn limit begin to rise this many turns before.
_FAR = 10  # Steps.
_NEAR = (1, 2, 3)  # Distances that matter in any scenario. Its abilities' ranges are added.
_PAIRS = 5  # The pairs of units whose distance is given, besides the hero and each foe.


class Layout:
    """Where each group of inputs starts, and the distances that are told apart."""

    turn: int
    fury: int
    phase: int
    clock: int
    warning: int
    next_attack: int
    hunted: int
    threatened: int
    health: int
    target: int
    distance: int
    status: int
    cooldown: int
    on_hazard: int
    shield: int
    range_count: int
    ranges: Annotated[Ints, MOST_ABILITIES + len(_NEAR)]


def input_count(scenario: BossScenario) -> int:
    return sum(_sizes(scenario).values())


def compile_layout(scenario: BossScenario) -> Table[Layout]:
    ranges = _ranges(scenario)
    starts = offsets({group: [""] * size for group, size in _sizes(scenario).items()})
    table = table_of(Layout, starts | {"range_count": len(ranges)})
    table[0].ranges[: len(ranges)] = ranges
    return table


def _ranges(scenario: BossScenario) -> list[int]:
    return sorted({*_NEAR, *(ability.range for ability in scenario.abilities.values())} - {0})


def _sizes(scenario: BossScenario) -> dict[str, int]:
    foes, attacks = 1 + len(scenario.helpers), len(scenario.boss.attacks)
    return {
        "turn": 2,
        "fury": 3,
        "phase": len(scenario.boss.phases),
        "clock": _CLOCK,
        "warning": attacks,
        "next_attack": attacks,
        "hunted": 2,
        "threatened": 2,
        "health": 3 * len(scenario.units),
        "target": 2 * foes + 1,
        "distance": (_PAIRS + foes) * (len(_ranges(scenario)) + 1),
        "status": 5 * len(scenario.statuses),
        "cooldown": 2 * sum(ability.cooldown > 0 for ability in scenario.abilities.values()),
        "on_hazard": 2 if scenario.has_hazards else 0,
        "shield": 3 if scenario.most_shield else 0,
    }


@jitable
def write_inputs(rules: Rules, at: Layout, fight: Fight, hero: int, out: Vectors) -> None:
    """`out` starts as zeros."""
    _write_clocks(rules, at, fight, hero, out)
    _write_units(rules, at, fight, hero, out)
    _write_distances(rules, at, fight, hero, out)
    _write_abilities(rules, at, fight, hero, out)


@jitable
def _write_clocks(rules: Rules, at: Layout, fight: Fight, hero: int, out: Vectors) -> None:
    furious_turns = fight.turn - rules.fury_from + 1
    out[at.turn] = (fight.turn - 1) / rules.turn_limit
    out[at.turn + 1] = min(1.0, max(0.0, 1 - (rules.turn_limit - fight.turn) / _SOON))
    out[at.fury] = furious_turns > 0
    out[at.fury + 1] = min(1.0, max(0.0, 1 + furious_turns / _SOON))
    out[at.fury + 2] = 1 - 1 / (1 + rules.fury_growth * max(0, furious_turns))
    out[at.phase + fight.phase] = 1
    out[at.hunted] = fight.units[BOSS].target == hero
    out[at.hunted + 1] = 1 / turns_on_prey(rules, fight)
    if fight.warning == NONE:
        out[at.clock + min(fight.calm, _CLOCK - 1)] = 1
        out[at.next_attack + next_attack(rules, fight)] = 1
    else:
        out[at.warning + fight.warning] = 1
        out[at.threatened] = is_threatened(rules, fight, fight.units[hero].tile)
        out[at.threatened + 1] = is_threatened(rules, fight, fight.units[partner(hero)].tile)
    if rules.has_hazards:
        out[at.on_hazard] = is_hazardous(rules, fight, fight.units[hero].tile)
        out[at.on_hazard + 1] = is_hazardous(rules, fight, fight.units[partner(hero)].tile)


@jitable
def _write_units(rules: Rules, at: Layout, fight: Fight, hero: int, out: Vectors) -> None:
    for unit in range(rules.unit_count):
        number = unit if unit >= BOSS else int(unit != hero)
        if rules.most_shield and unit <= BOSS:
            out[at.shield + number] = fight.units[unit].shield / rules.most_shield
        place = at.health + 3 * number
        share = fight.units[unit].health / rules.bodies[unit].health
        out[place] = share
        out[place + 1] = max(0.0, 1 - share / _LOW_HEALTH)
        out[place + 2] = share == 0
    mine, theirs = fight.units[hero].target, fight.units[partner(hero)].target
    out[at.target] = mine == theirs
    out[at.target + 1 + 2 * (mine - BOSS)] = 1
    out[at.target + 2 + 2 * (theirs - BOSS)] = 1


@jitable
def _write_distances(rules: Rules, at: Layout, fight: Fight, hero: int, out: Vectors) -> None:
    other = partner(hero)
    mine, theirs = fight.units[hero].target, fight.units[other].target
    pairs = (hero, mine), (hero, theirs), (hero, other), (other, theirs), (other, BOSS)
    for number in range(_PAIRS + rules.unit_count - BOSS):
        start, end = pairs[number] if number < _PAIRS else (hero, BOSS + number - _PAIRS)
        if fight.units[end].health > 0:
            place = at.distance + number * (at.range_count + 1)
            here, there = fight.units[start].tile, fight.units[end].tile
            steps = abs(rules.rows[here] - rules.rows[there])
            steps += abs(rules.columns[here] - rules.columns[there])
            out[place] = min(steps, _FAR) / _FAR
            reach = distance(rules, fight, start, end)
            for band in range(at.range_count):
                out[place + 1 + band] = reach <= at.ranges[band]


@jitable
def _write_abilities(rules: Rules, at: Layout, fight: Fight, hero: int, out: Vectors) -> None:
    other = partner(hero)
    for status in range(rules.status_count):
        place = at.status + 5 * status
        out[place] = has_status(fight, hero, status)
        out[place + 1] = has_status(fight, other, status)
        out[place + 2] = has_status(fight, fight.units[hero].target, status)
        out[place + 3] = awaits(rules, fight, hero, status)
        out[place + 4] = awaits(rules, fight, other, status)
    place = at.cooldown
    for ability in range(rules.ability_count):
        cooldown = rules.abilities[ability].cooldown
        if cooldown > 0:
            out[place] = max(0, fight.units[hero].ready_on[ability] - fight.turn) / cooldown
            out[place + 1] = max(0, fight.units[other].ready_on[ability] - fight.turn) / cooldown
            place += 2
