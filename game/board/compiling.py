"""From a scenario's names to the numbers in the rules' records."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ai.arrays import Ints
from ai.records import Table, new_table
from game.board.loadouts import Loadouts, ability_bits, weapon_among
from game.board.map import compile_grid, tiles_marked
from game.board.rules.grid import tiles_in
from game.board.rules.structs import FIRST_DEFENDED, PLAYER, WAIT, Aim, Cause, Goal, Rules, Shape
from game.board.scenario import BoardScenario
from game.core.players.bot_file import number_of
from game.core.rules.engine import NONE, set_fields

_CAUSES = {  # Of the kills that each objective counts.
    "any": tuple(Cause),
    "pit": (Cause.PIT,),
    "fire": (Cause.FIRE,),
    "friendly_fire": (Cause.ATTACK, Cause.GOAD),
    "burst": (Cause.EXPLOSION,),
    "set_up": (),
}


def compile_rules(scenario: BoardScenario, kits: Sequence[Sequence[str]] = ()) -> Table[Rules]:
    """Each fight deals the player one of the `kits`, which are lists of relics."""
    table = new_table(Rules, 1)
    rules: Any = table[0]
    for source in scenario, scenario.numbers, scenario.learning, scenario.rival:
        set_fields(rules, source)
    rules.grid, rules.fire = compile_grid(scenario.map), tiles_marked(scenario.map, "*")
    if scenario.numbers.collision is None:
        rules.collision = rules.hazard
    _compile_goal(scenario, rules)
    _compile_friends(scenario, rules)
    _compile_abilities(scenario, rules)
    _compile_foes(scenario, rules)
    kits = kits or usual_kits(scenario)
    loadouts, rules.kit_count = Loadouts(scenario), len(kits)
    rules.kits[: len(kits)] = loadouts.kits(np.array(list(map(loadouts.of, kits))))
    return table


def usual_kits(scenario: BoardScenario) -> list[list[str]]:
    """One class is always the strong one, so a player who carries no weapon is dealt one."""
    if weapon_among(scenario, scenario.carries):
        return [scenario.carries]
    return [[weapon, *scenario.carries] for weapon in scenario.weapons]


def _compile_goal(scenario: BoardScenario, rules: Any) -> None:
    rules.goal, exits = Goal[scenario.goal.upper()], tiles_in(tiles_marked(scenario.map, "E"))
    rules.exit = exits[0] if exits else 0
    if objective := scenario.objective:
        rules.objective_count, rules.treasures = objective.count, tiles_marked(scenario.map, "$")
        causes = () if rules.treasures else _CAUSES[objective.by]
        rules.objective_causes = sum(1 << cause for cause in causes)
        rules.counts_set_ups = objective.by == "set_up" and not rules.treasures
        kinds = (n for n, name in enumerate(scenario.foes) if objective.foe in (None, name))
        rules.objective_kinds = sum(1 << kind for kind in kinds)


def _compile_friends(scenario: BoardScenario, rules: Any) -> None:
    player, ally = scenario.player, scenario.ally
    rules.starts[:] = [tiles_in(tiles_marked(scenario.map, letter))[0] for letter in "PA"]
    rules.defended_starts = tiles_marked(scenario.map, "D")
    healths = [player.health, ally.health, *[scenario.defend.health] * scenario.defended]
    rules.healths[: len(healths)] = healths
    rules.wounds[PLAYER], rules.wounds[FIRST_DEFENDED:] = player.wounds, scenario.defend.wounds
    rules.moves[:], rules.uses[:] = (player.move, ally.move), (player.uses, 1)
    rules.shared, rules.passable = scenario.defend.shared, scenario.defend.passable
    rules.any_weapon.style = NONE
    rules.any_weapon.abilities = ability_bits(scenario, scenario.player_abilities)
    rules.bare["style"] = NONE
    rules.bare["abilities"] = [ability_bits(scenario, hero.abilities) for hero in (player, ally)]


def _compile_abilities(scenario: BoardScenario, rules: Any) -> None:
    rules.ability_count = len(scenario.ability_names)
    draining = [name for name, ability in scenario.abilities.items() if ability.drains]
    rules.draining = ability_bits(scenario, draining) & ~(1 << WAIT)
    for name in "style", "damage", "thorns", "heal", "marks":
        rules.abilities[name] = NONE
    for record, ability in zip(rules.abilities[1:], scenario.abilities.values(), strict=False):
        set_fields(record, ability)
        record.aim = Aim[ability.aim.upper()]
        record.style = number_of(ability.style, scenario.styles)
        record.marks = number_of(ability.sets_up, scenario.styles)


def _compile_foes(scenario: BoardScenario, rules: Any) -> None:
    names, waves = list(scenario.foes), scenario.waves
    for record, foe in zip(rules.kinds, scenario.foes.values(), strict=False):
        set_fields(record, foe)
        set_fields(record, foe.attack)
        record["shape"], record.guard = Shape[foe.attack.shape.upper()], foe.shield
        record.becomes = number_of(foe.becomes, names)
        record.summon = number_of(foe.attack.summon, names)
    arrivals = [*waves.first, *waves.later]
    rules.arrivals[: len(arrivals)] = [names.index(name) for name in arrivals]
    rules.arrival_count, rules.at_start = len(arrivals), len(waves.first)
    rules.every, rules.fewest_foes, rules.most_foes = waves.every, waves.fewest, waves.most
    rules.besiegers = waves.besiegers
    rules.has_leader = any(scenario.foes[name].leader for name in arrivals)


def ally_abilities(scenario: BoardScenario) -> Ints:
    """The numbers of the ally's abilities, with WAIT first."""
    return np.array([WAIT, *map(scenario.ability_names.index, scenario.ally.abilities)])
