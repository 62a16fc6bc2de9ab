"""A scenario as the record of what stays the same through a fight."""

from collections.abc import Mapping

from game.boss.records import turns
from game.boss.scenario import BossScenario
from game.boss.sections import Ability, Attack, Effects, Helper, Status


def stage(scenario: BossScenario) -> turns.Stage:
    arena = scenario.arena
    sets_up = {name: finisher.style for name, finisher in scenario.set_ups.items()}
    return turns.Stage(
        scenario.name,
        (arena.width, len(arena.rows)),
        tuple(map(arena.position, arena.pillars)),
        tuple(
            turns.Body(unit.name, unit.health, isinstance(unit, Helper) and unit.summoned)
            for unit in scenario.units
        ),
        tuple(
            turns.AbilityCard(
                name,
                ability.style,
                ability.about,
                _numbers(ability),
                ability.aim,
                sets_up.get(name),
            )
            for name, ability in scenario.abilities.items()
        ),
        scenario.styles,
        scenario.turn_limit,
        scenario.boss.fury_from,
        tuple(_status_card(name, status) for name, status in scenario.statuses.items()),
        scenario.look,
    )


def attack_effects(attack: Attack) -> str:
    """What it does besides its damage."""
    facts = {
        f"pushes {attack.push}": attack.push,
        f"pulls {attack.pull}": attack.pull,
        "leaves a hazard": attack.hazard,
        f"shields itself for {attack.shield}": attack.shield,
        f"summons {attack.summons}": attack.summons,
    }
    return _listed(facts)


def _numbers(ability: Ability) -> str:
    facts = {
        (field.description or name).format(getattr(ability, name)): getattr(ability, name)
        for name, field in Effects.model_fields.items()
    }
    facts |= {
        f"leaves {ability.status}": ability.status,
        f"{ability.double:.0%} to double": ability.double,
        f"range {ability.range}": ability.range,
        f"area {ability.area}": ability.area,
        f"cooldown {ability.cooldown}": ability.cooldown,
    }
    return _listed(facts)


def _status_card(name: str, status: Status) -> turns.StatusCard:
    facts = {
        f"lasts {status.turns} turn{'s' * (status.turns > 1)}": True,
        f"deals {status.deals:.0%}": status.deals != 1,
        f"takes {status.takes:.0%}": status.takes != 1,
        f"drains {status.drain} a turn": status.drain,
    }
    combo = ""
    if finisher := status.finisher:
        combo = f"{finisher.name}: {finisher.damage} damage, by the other hero's {finisher.style}."
    return turns.StatusCard(name, combo, _listed(facts))


def _listed(facts: Mapping[str, object]) -> str:
    return ", ".join(fact for fact, applies in facts.items() if applies)
