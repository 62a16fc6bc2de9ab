"""From a scenario's names to the numbers in the rules' records."""

from collections.abc import Iterable, Sequence
from typing import Any

from ai.records import Table, new_table
from game.board.map import compile_grid, tiles_marked
from game.board.rules.grid import OFF, tiles_in
from game.board.rules.structs import ALLY, PLAYER, WAIT, Aim, Kit, Rules, Shape
from game.board.scenario import BoardScenario
from game.core.players.bot_file import number_of
from game.core.rules.engine import NONE, set_fields

_SUMMED = [name for name in Kit.__annotations__ if name not in ("abilities", "style")]


def compile_rules(scenario: BoardScenario, kits: Sequence[Sequence[str]] = ()) -> Table[Rules]:
    """Each fight deals the player one of the `kits`, which are lists of relics."""
    table = new_table(Rules, 1)
    rules: Any = table[0]
    for source in scenario, scenario.numbers, scenario.rival:
        set_fields(rules, source)
    rules.grid, rules.fire = compile_grid(scenario.map), tiles_marked(scenario.map, "*")
    _compile_friends(scenario, rules)
    _compile_abilities(scenario, rules)
    _compile_foes(scenario, rules)
    kits = kits or usual_kits(scenario)
    rules.kit_count = len(kits)
    for record, relics in zip(rules.kits, kits, strict=False):
        _compile_kit(scenario, scenario.player.abilities, relics, record)
    return table


def usual_kits(scenario: BoardScenario) -> list[list[str]]:
    """One class is always the strong one, so a player who carries no weapon is dealt one."""
    if weapon_among(scenario, scenario.carries):
        return [scenario.carries]
    return [[weapon, *scenario.carries] for weapon in scenario.weapons]


def weapon_among(scenario: BoardScenario, relics: Sequence[str]) -> str | None:
    """The one in use, which is the last."""
    return next((name for name in reversed(relics) if scenario.relics[name].style), None)


def _compile_friends(scenario: BoardScenario, rules: Any) -> None:
    player, ally = scenario.player, scenario.ally
    starts = [tile for letter in "PAD" for tile in tiles_in(tiles_marked(scenario.map, letter))]
    healths = [player.health, ally.health, *[scenario.defend.health] * (len(starts) - 2)]
    rules.starts[:] = OFF
    rules.starts[: len(starts)], rules.healths[: len(starts)] = starts, healths
    rules.moves[:] = player.move, ally.move
    _compile_kit(scenario, player.abilities, (), rules.bare[PLAYER])
    _compile_kit(scenario, ally.abilities, (), rules.bare[ALLY])


def _compile_abilities(scenario: BoardScenario, rules: Any) -> None:
    rules.ability_count = len(scenario.ability_names)
    for name in "style", "damage", "thorns", "heal", "marks":
        rules.abilities[name] = NONE
    for record, ability in zip(rules.abilities[1:], scenario.abilities.values(), strict=False):
        set_fields(record, ability)
        record.aim, record.only_marks = Aim[ability.aim.upper()], ability.effects == ["sets_up"]
        record.style = number_of(ability.style, scenario.styles)
        record.marks = number_of(ability.sets_up, scenario.styles)


def _compile_foes(scenario: BoardScenario, rules: Any) -> None:
    names, waves = list(scenario.foes), scenario.waves
    for record, foe in zip(rules.kinds, scenario.foes.values(), strict=False):
        set_fields(record, foe)
        set_fields(record, foe.attack)
        record["shape"], record.guard = Shape[foe.attack.shape.upper()], foe.shield
        record.summon = number_of(foe.attack.summon, names)
    arrivals = [*waves.first, *waves.then]
    rules.arrivals[: len(arrivals)] = [names.index(name) for name in arrivals]
    rules.arrival_count, rules.at_start = len(arrivals), len(waves.first)
    rules.every, rules.fewest_foes, rules.most_foes = waves.every, waves.fewest, waves.most
    rules.has_leader = any(scenario.foes[name].leader for name in arrivals)


def _compile_kit(
    scenario: BoardScenario, abilities: Iterable[str], relics: Sequence[str], record: Any
) -> None:
    weapon = weapon_among(scenario, relics)
    trinkets = [name for name in relics if not scenario.relics[name].style]
    in_use = [scenario.relics[name] for name in filter(None, (weapon, *trinkets))]
    for name in _SUMMED:
        record[name] = sum(getattr(relic, name) for relic in in_use)
    record.power += scenario.numbers.reforged * (len(relics) - len(in_use))
    record.style = number_of(in_use[0].style if weapon else None, scenario.styles)
    held = {*abilities, *(name for relic in in_use for name in relic.grants)}
    record.abilities = 1 << WAIT | sum(1 << scenario.ability_names.index(name) for name in held)
