"""From a scenario to the record that the rules read."""

import numpy as np

from ai.records import Table, new_table
from game.boss.rules.shapes import mask
from game.boss.rules.structs import Aim, Rules
from game.boss.scenario import BossScenario
from game.core.players.bot_file import number_of
from game.core.rules.engine import set_fields


def compile_rules(scenario: BossScenario) -> Table[Rules]:
    """A table of one record."""
    table = new_table(Rules, 1)
    rules = table[0]
    for section in (scenario, scenario.ally, scenario.boss, scenario.learning):
        set_fields(rules, section)
    for fill in (_abilities, _statuses, _units, _map):
        fill(scenario, rules)
    return table


def _abilities(scenario: BossScenario, rules: Rules) -> None:
    rules.ability_count, rules.style_count = len(scenario.abilities), len(scenario.styles)
    for number, ability in enumerate(scenario.abilities.values()):
        record = rules.abilities[number]
        set_fields(record, ability)
        set_fields(record.effects, ability)
        record.aim = Aim[ability.aim.upper()]
        record.style = number_of(ability.style, scenario.styles)
        record.status = number_of(ability.status, list(scenario.statuses))
        if ability.style:
            rules.style_abilities[record.style] |= 1 << number


def _statuses(scenario: BossScenario, rules: Rules) -> None:
    rules.status_count = len(scenario.statuses)
    for record, status in zip(rules.statuses, scenario.statuses.values(), strict=False):
        finisher = status.finisher
        set_fields(record, status)
        record.finisher = number_of(finisher.style if finisher else None, scenario.styles)
        record.bonus = finisher.damage if finisher else 0


def _units(scenario: BossScenario, rules: Rules) -> None:
    boss, attacks = scenario.boss, list(scenario.boss.attacks)
    rules.unit_count, rules.phase_count = len(scenario.units), len(boss.phases)
    for body, unit, start in zip(rules.bodies, scenario.units, scenario.arena.starts, strict=False):
        set_fields(body, unit)
        body.start = start
    for record, attack in zip(rules.attacks, boss.attacks.values(), strict=False):
        set_fields(record, attack)
        record.on_boss = attack.centre == "boss"
        if attack.hazard:
            record.hazard_damage, record.hazard_turns = attack.hazard.damage, attack.hazard.turns
        record.mask[:] = mask(attack.shape, attack.radius, attack.safe_within)
    for stage, phase in zip(rules.phases, boss.phases, strict=False):
        set_fields(stage, phase)
        stage.below, stage.attack_count = round(phase.below * boss.health), len(phase.attacks)
        stage.attacks[: len(phase.attacks)] = [attacks.index(name) for name in phase.attacks]


def _map(scenario: BossScenario, rules: Rules) -> None:
    arena = scenario.arena
    tiles = rules.tile_count = len(arena.tiles)
    rules.rows[:tiles], rules.columns[:tiles] = np.divmod(np.arange(tiles), arena.width)
    rules.neighbours[:tiles] = [arena.neighbours(tile) for tile in range(tiles)]
    rules.reach[:tiles, :tiles] = arena.reach()
