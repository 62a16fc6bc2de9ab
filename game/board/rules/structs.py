"""The records of a board fight: its rules, which never change, and its state."""

from enum import IntEnum
from typing import Annotated

from ai.arrays import Ints
from ai.compiling import inlined, jitable
from ai.records import Table
from game.board.rules.grid import OFF, Grid
from game.core.rules.dice import Dice

MOST_ABILITIES = 20
MOST_CLASSES = 4
MOST_DEFENDED = 3
MOST_FOES = 6  # On the board at once.
MOST_KINDS = 8
MOST_ARRIVALS = 40
MOST_KITS = 128
MOST_EVENTS = 250

PLAYER, ALLY, FIRST_DEFENDED = 0, 1, 2
FIRST_FOE = FIRST_DEFENDED + MOST_DEFENDED
UNITS = FIRST_FOE + MOST_FOES
KIND_BITS = 8
WAIT = 0  # The first ability of every fight.


class Aim(IntEnum):
    SELF = 0
    FOE = 1
    LINE = 2
    AROUND = 3
    FRIEND = 4


class Shape(IntEnum):
    SINGLE = 0
    ARC = 1
    LINE = 2
    PIERCE = 3
    LOB = 4
    BLAST = 5
    RING = 6


class Movement(IntEnum):
    """How the player moved, as the rival sees it."""

    STILL = 0
    CLOSER = 1
    AWAY = 2
    AROUND = 3


class Cause(IntEnum):
    BLOW = 0
    COMBO = 1
    THORNS = 2
    ATTACK = 3
    COLLISION = 4
    FIRE = 5
    PIT = 6
    EXPLOSION = 7
    HEX = 8
    REBOUND = 9


class Event(IntEnum):
    """Each is logged with a unit and two numbers."""

    WALKED = 0  # From, to.
    FORCED = 1  # From, to.
    USED = 2  # Ability, target.
    HIT = 3  # Amount, cause.
    BLOCKED = 4
    HEALED = 5  # Amount.
    SHIELDED = 6
    MARKED = 7  # Class.
    FELL = 8  # Tile.
    ATTACKED = 9  # Tiles.
    ARRIVED = 10  # Tile; and its kind, with its health above the KIND_BITS.
    IGNITED = 11  # Tiles.
    TURNED = 12
    FROZEN = 13
    GUESSED = 14  # Tiles, and whether the guess was right.


class Ability:
    aim: int
    style: int
    nearest: int
    range: int
    pierces: bool
    rests: bool
    damage: int  # NONE if it deals none, and so gains nothing from power. Likewise the next two.
    thorns: int
    heal: int
    shield: int
    push: int
    pull: int
    fire: bool
    swap: bool
    turn: bool
    freeze: bool
    marks: int


class Kind:
    """A kind of foe."""

    health: int
    move: int
    seeks: float
    heavy: bool
    flies: bool
    fireproof: bool
    guard: bool
    leader: bool
    shape: int
    range: int
    damage: int
    push: int
    pull: int
    fire: bool
    charge: bool
    summon: int


class Kit:
    """What a hero's relics add up to. The ally's is empty, and it is never shown the player's."""

    abilities: int  # A bit for each that the hero has.
    style: int  # The strong class. `power` to `mends` apply to that class alone.
    power: int
    if_still: int
    if_running: int
    if_beside_ally: int
    if_threatened: int
    range: int
    push: int
    ignites: bool
    freezes: bool
    explodes: int
    mends: int
    move: int
    flies: bool
    shelters: int
    health: int


class Rules:
    grid: Grid
    fire: int
    fire_spreads: float
    starts: Annotated[Ints, FIRST_FOE]
    healths: Annotated[Ints, FIRST_FOE]
    moves: Annotated[Ints, 2]
    bare: Annotated[Table[Kit], 2]  # The player's with no relic, and the ally's.
    kits: Annotated[Table[Kit], MOST_KITS]  # The player is dealt one of these.
    kit_count: int
    abilities: Annotated[Table[Ability], MOST_ABILITIES + 1]
    ability_count: int
    kinds: Annotated[Table[Kind], MOST_KINDS]
    arrivals: Annotated[Ints, MOST_ARRIVALS]  # The kinds of those at the start, then the rest.
    arrival_count: int
    at_start: int
    every: float
    fewest_foes: int
    most_foes: int
    has_leader: bool
    foe_health: float
    turn_limit: int
    combo: int
    friendly_fire: int
    hazard: int  # What a collision or a fire does to a foe,
    hazard_to_heroes: int  # and to anything on the player's side.
    hex: int
    rebound: int


class Unit:
    tile: int
    health: int
    most_health: int
    kind: int
    facing: int
    span: int  # How far ahead a foe's attack is aimed. It is 0 if the foe will not attack.
    mark: int  # The class that the ally has set up on it.
    shield: int
    thorns: int
    thorns_style: int


class Board:
    """All that can be seen of a fight. Looking ahead means playing on a copy of this."""

    units: Annotated[Table[Unit], UNITS]
    occupied: int
    fire: int
    turn: int
    waiting: int  # The foes that are still to arrive.
    arrival: int  # The tile on which the next one will, at the end of this turn; or OFF.
    harm: float  # Done to the foes so far; see `game.board.rules.potential`.
    leader_fell: bool
    resting: int  # The ability that the player cannot use on this turn, or NONE.
    guessed_movement: int  # What the rival expects of the player, or NONE.
    guessed_style: int
    # These two are set only on the copy of a player who overlooks such things.
    ignores_hazards: bool
    ignores_friendly_fire: bool
    is_logged: bool
    event_count: int
    events: Annotated[Ints, MOST_EVENTS, 4]


class Fight:
    board: Board
    kit: int  # Which of `Rules.kits` the player has.
    queue: Annotated[Ints, MOST_ARRIVALS]
    until_arrival: float
    spare_health: float  # The fraction that rounding has left over from the foes so far.
    movement: int  # The player's last.
    struck: int  # How many of the turn's events had happened when the strikes ended.
    dice: Dice
    bot_dice: Dice


@inlined
def encode(tile: int, ability: int, target: int) -> int:
    """An action: the tile to move to, and the ability to use on a unit from there."""
    return (tile * (MOST_ABILITIES + 1) + ability) * UNITS + target


@inlined
def decode(action: int) -> tuple[int, int, int]:
    rest = action // UNITS
    return rest // (MOST_ABILITIES + 1), rest % (MOST_ABILITIES + 1), action % UNITS


@inlined
def target_of(action: int) -> int:
    return action % UNITS


@inlined
def use_of(action: int) -> int:
    """The ability and the target, from whatever tile."""
    return action % ((MOST_ABILITIES + 1) * UNITS)


def ability_of(actions: Ints) -> Ints:
    return actions // UNITS % (MOST_ABILITIES + 1)


@jitable
def log(board: Board, event: Event, unit: int, first: int, second: int) -> None:
    if board.is_logged and board.event_count < MOST_EVENTS:
        row = board.events[board.event_count]
        row[0], row[1], row[2], row[3] = event.value, unit, first, second
        board.event_count += 1


@jitable
def copy_board(source: Board, copy: Board) -> None:
    """All but the log. It passes over a place that is empty in both."""
    units, twins = source.units, copy.units
    for index in range(UNITS):
        unit, twin = units[index], twins[index]
        if unit.health or twin.health or unit.most_health != twin.most_health or twin.tile != OFF:
            twin.tile, twin.health, twin.most_health = unit.tile, unit.health, unit.most_health
            twin.kind, twin.facing, twin.span = unit.kind, unit.facing, unit.span
            twin.mark, twin.shield = unit.mark, unit.shield
            twin.thorns, twin.thorns_style = unit.thorns, unit.thorns_style
    copy.occupied, copy.fire, copy.turn = source.occupied, source.fire, source.turn
    copy.waiting, copy.arrival, copy.harm = source.waiting, source.arrival, source.harm
    copy.leader_fell, copy.resting, copy.event_count = source.leader_fell, source.resting, 0
    copy.guessed_movement, copy.guessed_style = source.guessed_movement, source.guessed_style
    copy.ignores_hazards = source.ignores_hazards
    copy.ignores_friendly_fire = source.ignores_friendly_fire
