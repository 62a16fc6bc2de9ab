"""The records that the rules work on: `Rules`, one for a batch of fights, and `Fight`.

Their sizes are fixed, so that one compilation serves every scenario.
"""

from enum import IntEnum
from typing import TYPE_CHECKING, Annotated

from ai.arrays import Flags, Floats, Ints
from ai.compiling import inlined
from ai.records import Table
from game.boss.rules.arena import MOST_TILES
from game.boss.rules.shapes import MASK_SIZE
from game.boss.scenario import MOST_ABILITIES, MOST_CLASSES, MOST_FOES, MOST_STATUSES, MOVES
from game.boss.sections import MOST_ATTACKS, MOST_PHASES, Effects
from game.core.rules.dice import Dice
from game.core.rules.engine import record_like

PLAYER, ALLY, BOSS = 0, 1, 2  # Units; the helpers follow. A hero's number is that of its seat.
HEROES = (PLAYER, ALLY)
MOST_UNITS = 2 + MOST_FOES
DIRECTIONS = len(MOVES)
MOST_EVENTS = 128

if TYPE_CHECKING:
    EffectsRecord = Effects
else:
    EffectsRecord = record_like(Effects)


class Aim(IntEnum):
    FOE = 0
    AROUND = 1
    FRIEND = 2
    SELF = 3


class EventKind(IntEnum):
    """`game.boss.records.events` says what each one's fields mean."""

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
    SHOVED = 13
    SHIELDED = 14
    BLOCKED = 15  # Says how much a shield took off the HIT that follows.
    SPREAD = 16
    SEARED = 17  # Says which attack's hazard causes the HIT that follows.
    SUMMONED = 18


class AbilityRecord:
    style: int
    aim: int
    range: int
    area: int
    cooldown: int
    double: float
    status: int
    effects: EffectsRecord


class StatusRecord:
    turns: int
    deals: float
    takes: float
    drain: int
    finisher: int  # The class that finishes it, or NONE.
    bonus: int


class Body:
    health: int
    start: int
    damage: int
    range: int
    mends: int
    summoned: bool


class AttackRecord:
    on_boss: bool
    damage: int
    push: int
    pull: int
    shield: int
    summons: int
    hazard_damage: int
    hazard_turns: int
    mask: Annotated[Flags, *MASK_SIZE]


class PhaseRecord:
    below: int
    every: int
    attack_count: int
    attacks: Annotated[Ints, MOST_ATTACKS]
    revives_helpers: bool


class Search:
    """Room for pathfinding to work in, so that a turn allocates nothing."""

    found: Annotated[Ints, MOST_TILES]
    came_from: Annotated[Ints, MOST_TILES]


class Rules:
    tile_count: int
    ability_count: int
    status_count: int
    style_count: int
    unit_count: int
    phase_count: int
    turn_limit: int
    friendly_fire: bool
    revives: int
    revive_health: int
    switches_every: int
    fury_from: int
    fury_growth: float
    turn_cost: float
    health_worth: float
    helper_worth: float
    loss_penalty: float
    sees_player_reach: bool
    has_hazards: bool
    most_shield: int
    abilities: Annotated[Table[AbilityRecord], MOST_ABILITIES]
    style_abilities: Annotated[Ints, MOST_CLASSES]  # A bit for each ability of the class.
    statuses: Annotated[Table[StatusRecord], MOST_STATUSES]
    bodies: Annotated[Table[Body], MOST_UNITS]
    attacks: Annotated[Table[AttackRecord], MOST_ATTACKS]
    phases: Annotated[Table[PhaseRecord], MOST_PHASES]
    search: Search
    rows: Annotated[Ints, MOST_TILES]
    columns: Annotated[Ints, MOST_TILES]
    neighbours: Annotated[Ints, MOST_TILES, DIRECTIONS]
    reach: Annotated[Ints, MOST_TILES, MOST_TILES]


class Unit:
    tile: int
    health: int
    shield: int
    target: int
    ready_on: Annotated[Ints, MOST_ABILITIES]  # The first turn on which each can be used again.
    status_until: Annotated[Ints, MOST_STATUSES]  # The last turn on which each status holds.
    status_from: Annotated[Ints, MOST_STATUSES]  # The hero who applied it.
    habits: Annotated[Floats, MOST_ABILITIES]  # Each ability's fading share of a hero's turns.


class Event:
    kind: int
    actor: int
    target: int
    amount: int
    subject: int


class Fight:
    turn: int  # The turn about to be played, from 1.
    over: bool
    phase: int
    calm: int  # Turns until the boss announces an attack.
    attacks_made: int
    warning: int  # The announced attack, or NONE.
    warning_tile: int
    hazard: int  # The last attack to leave one,
    hazard_tile: int  # its centre,
    hazard_until: int  # and the last turn on which it hurts.
    revives: int
    dice: Dice
    bot_dice: Dice
    units: Annotated[Table[Unit], MOST_UNITS]
    event_count: int
    events: Annotated[Table[Event], MOST_EVENTS]


@inlined
def wait_action(rules: Rules) -> int:
    """A hero's actions are numbered: the abilities, a step in each direction, and last waiting."""
    return rules.ability_count + DIRECTIONS


@inlined
def report(
    fight: Fight, kind: EventKind, actor: int, target: int, amount: int, subject: int
) -> None:
    if fight.event_count < MOST_EVENTS:
        event = fight.events[fight.event_count]
        event.kind, event.actor, event.target = kind.value, actor, target
        event.amount, event.subject = amount, subject
        fight.event_count += 1
