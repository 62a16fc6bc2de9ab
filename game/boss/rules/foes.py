"""The boss and its helpers. They follow fixed rules that a player can learn."""

from ai.compiling import inlined, jitable
from game.boss.rules.combat import hurt, partner, restore, revive, scaled_damage, shield
from game.boss.rules.movement import (
    distance,
    is_hazardous,
    is_threatened,
    move,
    nearest_free_tile,
    shove,
    step_toward,
)
from game.boss.rules.structs import ALLY, BOSS, HEROES, PLAYER, EventKind, Fight, Rules, report
from game.core.rules.engine import NONE


@jitable
def foe_damage(rules: Rules, fight: Fight, foe: int, hero: int, base: int) -> int:
    fury = 1.0 + rules.fury_growth * max(0, fight.turn - rules.fury_from + 1)
    return scaled_damage(rules, fight, foe, hero, base * fury)


@jitable
def _hunt(rules: Rules, fight: Fight, foe: int) -> None:
    """Take a step if the target is out of range, then hit it, or else whoever is in the way."""
    body, prey = rules.bodies[foe], fight.units[foe].target
    if distance(rules, fight, foe, prey) > body.range:
        move(fight, foe, step_toward(rules, fight, foe, prey, body.range))
    if distance(rules, fight, foe, prey) > body.range:
        prey = partner(prey)
    if fight.units[prey].health > 0 and distance(rules, fight, foe, prey) <= body.range:
        report(fight, EventKind.ATTACKED, foe, prey, 0, 0)
        hurt(rules, fight, foe, prey, foe_damage(rules, fight, foe, prey, body.damage), 1)


@inlined
def next_attack(rules: Rules, fight: Fight) -> int:
    """The one that the boss will announce next, unless its phase changes first."""
    phase = rules.phases[fight.phase]
    return phase.attacks[fight.attacks_made % phase.attack_count]


@inlined
def turns_on_prey(rules: Rules, fight: Fight) -> int:
    """The turns until the boss changes its target, the coming turn included."""
    return rules.switches_every - (fight.turn - 1) % rules.switches_every


@jitable
def _announce(rules: Rules, fight: Fight) -> None:
    fight.warning = next_attack(rules, fight)
    centre = BOSS if rules.attacks[fight.warning].on_boss else fight.units[BOSS].target
    fight.warning_tile = fight.units[centre].tile
    fight.attacks_made += 1
    report(fight, EventKind.WARNED, BOSS, centre, 0, fight.warning)


@jitable
def _strike(rules: Rules, fight: Fight) -> None:
    """The announced attack's effects, in the order in which they happen."""
    attack = rules.attacks[fight.warning]
    report(fight, EventKind.STRUCK, BOSS, BOSS, 0, fight.warning)
    for hero in HEROES:
        if is_threatened(rules, fight, fight.units[hero].tile):
            hurt(rules, fight, BOSS, hero, foe_damage(rules, fight, BOSS, hero, attack.damage), 1)
            shove(rules, fight, BOSS, hero, attack.push - attack.pull)
    if attack.hazard_turns:
        _leave_hazard(fight, attack.hazard_turns)
    if attack.shield:
        shield(fight, BOSS, BOSS, attack.shield)
    if attack.summons:
        _summon(rules, fight, attack.summons)
    fight.warning = NONE
    fight.calm = rules.phases[fight.phase].every - 2


@jitable
def _leave_hazard(fight: Fight, turns: int) -> None:
    """On the tiles of the announced attack. It replaces any earlier one."""
    fight.hazard, fight.hazard_tile = fight.warning, fight.warning_tile
    fight.hazard_until = fight.turn + turns
    report(fight, EventKind.SPREAD, BOSS, BOSS, turns, fight.warning)


@jitable
def sear(rules: Rules, fight: Fight) -> None:
    """The hazard hurts each hero who stands on it."""
    damage = rules.attacks[fight.hazard].hazard_damage
    for hero in HEROES:
        unit = fight.units[hero]
        if damage and unit.health > 0 and is_hazardous(rules, fight, unit.tile):
            report(fight, EventKind.SEARED, BOSS, hero, 0, fight.hazard)
            hurt(rules, fight, BOSS, hero, damage, 1)


@jitable
def _summon(rules: Rules, fight: Fight, count: int) -> None:
    """Each arrives on its own tile of the map, or on the nearest that is free."""
    for helper in range(BOSS + 1, rules.unit_count):
        unit, body = fight.units[helper], rules.bodies[helper]
        if count and body.summoned and unit.health == 0:
            unit.tile = nearest_free_tile(rules, fight, body.start)
            unit.health, count = body.health, count - 1
            report(fight, EventKind.SUMMONED, BOSS, helper, unit.health, unit.tile)


@jitable
def _enter_next_phase(rules: Rules, fight: Fight) -> None:
    fight.phase += 1
    fight.attacks_made = 0
    report(fight, EventKind.ENRAGED, BOSS, BOSS, 0, fight.phase)
    for helper in range(BOSS + 1, rules.unit_count):
        has_fallen = fight.units[helper].health == 0 and not rules.bodies[helper].summoned
        if rules.phases[fight.phase].revives_helpers and has_fallen:
            revive(rules, fight, BOSS, helper, rules.bodies[helper].health)


@jitable
def choose_targets(rules: Rules, fight: Fight) -> None:
    """The boss changes its prey on a clock, and its helpers harry the other hero."""
    prey = ALLY if (fight.turn - 1) // rules.switches_every % 2 == 0 else PLAYER
    for foe in range(BOSS, rules.unit_count):
        wanted = prey if foe == BOSS else partner(prey)
        fight.units[foe].target = wanted if fight.units[wanted].health > 0 else PLAYER


@jitable
def foes_act(rules: Rules, fight: Fight) -> None:
    if fight.warning != NONE:
        _strike(rules, fight)
    elif fight.calm == 0:
        _announce(rules, fight)
    else:
        fight.calm -= 1
        _hunt(rules, fight, BOSS)
    for helper in range(BOSS + 1, rules.unit_count):
        if fight.units[helper].health > 0:
            restore(rules, fight, helper, BOSS, rules.bodies[helper].mends)
            _hunt(rules, fight, helper)
    last_phase = fight.phase + 1 == rules.phase_count
    if not last_phase and fight.units[BOSS].health < rules.phases[fight.phase + 1].below:
        _enter_next_phase(rules, fight)
