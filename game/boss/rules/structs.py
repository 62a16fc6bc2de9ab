"""The records that the rules work on: RULES, one for a batch of fights, and FIGHT.

Their sizes are fixed, so that one compilation serves every scenario.
"""

from enum import IntEnum

import numpy as np

from ai.arrays import Record, Records, struct
from ai.compiling import jitable
from game.boss.rules.arena import MOST_TILES
from game.boss.scenario import (
    MOST_ABILITIES,
    MOST_ATTACKS,
    MOST_CLASSES,
    MOST_FOES,
    MOST_PHASES,
    MOST_STATUSES,
    MOVES,
    BossScenario,
)
from game.core.engine import DICE, NONE, copy_numbers

PLAYER, ALLY, BOSS = 0, 1, 2  # Units; the helpers follow.
HEROES = (PLAYER, ALLY)
MOST_UNITS = 2 + MOST_FOES

# An action is an ability's number, a step in one of four directions, or waiting.
FIRST_MOVE = MOST_ABILITIES
WAIT = FIRST_MOVE + len(MOVES)

MOST_EVENTS = 128


class Aim(IntEnum):
    FOE = 0
    AROUND = 1
    FRIEND = 2
    SELF = 3


class Happening(IntEnum):
    """The kinds of event. `game.boss.records.recorder` says what each one's fields mean."""

    USED = 0
    MOVED = 1
    HIT = 2
    HEALED = 3
    MARKED = 4
    COMBO = 5
    FELL = 6
    ROSE = 7
    ATTACKED = 8
    WARNED = 9
    STRUCK = 10
    ENRAGED = 11
    DRAINED = 12  # Says which status causes the HIT that follows.


_ABILITY = struct(
    style=int,
    aim=int,
    range=int,
    area=int,
    cooldown=int,
    damage=int,
    double=float,
    heal=int,
    cost=int,
    status=int,
    dash=int,
    retarget=int,
)
_STATUS = struct(
    turns=int, deals=float, takes=float, drain=int, finisher=int, bonus=int, on_foes=int
)
_BODY = struct(health=int, start=int, damage=int, range=int, mends=int)
_ATTACK = struct(is_cross=int, on_boss=int, radius=int, safe_within=int, damage=int)
_PHASE = struct(
    below=int, every=int, attack_count=int, attacks=(int, MOST_ATTACKS), revives_helpers=int
)
# Room for pathfinding to work in, since allocating it for each search would cost as much again.
_SEARCH = struct(found=(int, MOST_TILES), came_from=(int, MOST_TILES))
RULES = struct(
    tile_count=int,
    ability_count=int,
    status_count=int,
    style_count=int,
    unit_count=int,
    phase_count=int,
    turn_limit=int,
    friendly_fire=int,
    revives=int,
    revive_health=int,
    switches_every=int,
    fury_from=int,
    fury_growth=float,
    turn_cost=float,
    health_worth=float,
    helper_worth=float,
    loss_penalty=float,
    sees_player_reach=int,
    abilities=(_ABILITY, MOST_ABILITIES),
    style_abilities=(int, MOST_CLASSES),  # A bit for each ability of the class.
    statuses=(_STATUS, MOST_STATUSES),
    bodies=(_BODY, MOST_UNITS),
    attacks=(_ATTACK, MOST_ATTACKS),
    phases=(_PHASE, MOST_PHASES),
    search=_SEARCH,
    rows=(int, MOST_TILES),
    columns=(int, MOST_TILES),
    neighbours=(int, (MOST_TILES, len(MOVES))),
    reach=(int, (MOST_TILES, MOST_TILES)),
)

_UNIT = struct(
    tile=int,
    health=int,
    target=int,
    ready_on=(int, MOST_ABILITIES),  # The first turn on which each ability can be used again.
    status_until=(int, MOST_STATUSES),  # The last turn on which each status holds.
    status_from=(int, MOST_STATUSES),  # The hero who applied it.
)
_EVENT = struct(kind=int, actor=int, target=int, amount=int, subject=int)
FIGHT = struct(
    turn=int,  # The turn about to be played, from 1.
    over=int,
    phase=int,
    calm=int,  # Turns until the boss announces an attack.
    attacks_made=int,
    warning=int,  # The announced attack, or NONE.
    warning_tile=int,
    revives=int,
    standing=float,  # These two are noted after each turn, for use in the next.
    player_usable=int,
    dice=DICE,
    bot_dice=DICE,
    units=(_UNIT, MOST_UNITS),
    event_count=int,
    events=(_EVENT, MOST_EVENTS),
)


@jitable
def report(
    fight: Record, kind: Happening, actor: int, target: int, amount: int, subject: int
) -> None:
    if fight.event_count < MOST_EVENTS:
        event = fight.events[fight.event_count]
        event.kind, event.actor, event.target = kind.value, actor, target
        event.amount, event.subject = amount, subject
        fight.event_count += 1


def compile_rules(scenario: BossScenario) -> Records:
    """The scenario as an array of one RULES record."""
    table = np.zeros(1, RULES)
    rules, arena, boss = table[0], scenario.arena, scenario.boss
    styles, statuses, attacks = scenario.styles, list(scenario.statuses), list(boss.attacks)
    rules.tile_count = len(arena.tiles)
    rules.ability_count, rules.status_count = len(scenario.abilities), len(statuses)
    rules.style_count, rules.unit_count = len(styles), len(scenario.units)
    rules.phase_count = len(boss.phases)
    for section in (scenario, scenario.ally, boss, scenario.learning):
        copy_numbers(section, rules)

    for record, status in zip(rules.statuses, scenario.statuses.values(), strict=False):
        copy_numbers(status, record)
        record.finisher = styles.index(status.finisher.style) if status.finisher else NONE
        record.bonus = status.finisher.damage if status.finisher else 0
    for record, ability in zip(rules.abilities, scenario.abilities.values(), strict=False):
        copy_numbers(ability, record)
        record.aim = Aim[ability.aim.upper()]
        record.style = styles.index(ability.style) if ability.style else NONE
        record.status = statuses.index(ability.status) if ability.status else NONE
        if ability.status and record.aim <= Aim.AROUND:
            rules.statuses[record.status].on_foes = True
    for number, ability in enumerate(scenario.abilities.values()):
        if ability.style:
            rules.style_abilities[styles.index(ability.style)] |= 1 << number
    for record, unit, start in zip(rules.bodies, scenario.units, arena.starts, strict=False):
        copy_numbers(unit, record)
        record.start = start
    for record, attack in zip(rules.attacks, boss.attacks.values(), strict=False):
        copy_numbers(attack, record)
        record.is_cross, record.on_boss = attack.shape == "cross", attack.centre == "boss"
    for record, phase in zip(rules.phases, boss.phases, strict=False):
        copy_numbers(phase, record)
        record.below, record.attack_count = round(phase.below * boss.health), len(phase.attacks)
        record.attacks[: len(phase.attacks)] = [attacks.index(name) for name in phase.attacks]

    tiles = rules.tile_count
    rules.rows[:tiles], rules.columns[:tiles] = np.divmod(np.arange(tiles), arena.width)
    rules.neighbours[:tiles] = [arena.neighbours(tile) for tile in range(tiles)]
    rules.reach[:tiles, :tiles] = arena.reach()
    return table
