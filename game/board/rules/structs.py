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
    TILE = 5


class Goal(IntEnum):
    CLEAR = 0
    HOLD = 1
    ESCORT = 2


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
    SNARE = 10
    GOAD = 11
    DRAIN = 12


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
    SNARED = 15  # Tiles.
    EXPOSED = 16
    GOADED = 17
    SPRUNG = 18  # The tile on which a set-up has worked.
    CHANGED = 19  # Tile; and its new kind and health, as for an arrival.
    SCORED = 20  # The objective's count so far.
    BURST = 21  # Tiles.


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
    toss: bool
    nudge: bool
    marks: int
    snare: bool
    expose: bool
    goad: bool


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
    bursts: bool
    veiled: bool
    endures: int
    becomes: int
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
    repeats: bool
    retreats: bool
    slams: int
    bowls: bool
    culls: int
    spites: int
    absorbs: int
    stuns: int
    traps: bool


class Rules:
    grid: Grid
    fire: int
    fire_spreads: float
    starts: Annotated[Ints, FIRST_DEFENDED]
    defended: int  # How many there are,
    defended_starts: int  # and the tiles from which theirs are drawn.
    healths: Annotated[Ints, FIRST_FOE]
    wounds: Annotated[Ints, FIRST_FOE]  # The health that each has lost before the fight.
    shared: bool  # Whether the defended things have one health among them,
    passable: bool  # and whether the heroes can move through them.
    moves: Annotated[Ints, 2]
    uses: Annotated[Ints, 2]  # Of abilities, in one hero's turn.
    bare: Annotated[Table[Kit], 2]  # The player's with no relic, and the ally's.
    kits: Annotated[Table[Kit], MOST_KITS]  # The player is dealt one of these.
    kit_count: int
    any_weapon: Kit  # No relic's effect, but every ability that the player could have.
    abilities: Annotated[Table[Ability], MOST_ABILITIES + 1]
    ability_count: int
    draining: int  # A bit for each ability that costs the player health.
    kinds: Annotated[Table[Kind], MOST_KINDS]
    arrivals: Annotated[Ints, MOST_ARRIVALS]  # The kinds of those at the start, then the rest.
    arrival_count: int
    at_start: int
    every: float
    fewest_foes: int
    most_foes: int
    besiegers: int
    has_leader: bool
    goal: int
    exit: int
    treasures: int  # The tiles from which theirs are drawn.
    objective_count: int
    objective_causes: int  # A bit for each `Cause` of a kill that counts,
    objective_kinds: int  # and for each kind of foe.
    counts_set_ups: bool  # Whether the objective counts the physical set-ups that work.
    foe_health: float
    most_health: int  # Of a foe.
    turn_limit: int
    combo: int
    friendly_fire: int
    hazard: int  # What a fire or a burst does to a foe,
    collision: int  # and what a collision does.
    hazard_to_heroes: int  # What each does to anything on the player's side.
    exposure: int
    goading: int
    stun: int
    mending: int
    health_worth: float
    leader_worth: float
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
    lost: int  # The health that a foe has lost on this turn.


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
    goal_met: bool  # Whether the heroes have held out, or the escort has arrived.
    progress: int  # Towards the objective.
    treasures: int
    snares: int
    exposed: int  # A bit for each such foe. Likewise the next.
    goaded: int
    bursting: int  # The tiles of fallen foes that are about to burst.
    absorbed: int  # The hits that a relic has stopped.
    resting: int  # A bit for each ability that the player cannot use on this turn.
    # The turn of the hero who is acting, so far.
    walked_from: int  # OFF until they have moved.
    has_stayed: bool  # Whether that move ended where it began.
    used: int  # A bit for each ability.
    uses: int
    guessed_movement: int  # What the rival expects of the player, or NONE.
    guessed_style: int
    habit: int  # While it expects nothing: the movement that it would soonest come to expect.
    parried_style: int
    # What the player's action did, which `copy_board` does not copy. The first three are the near
    # misses: where a set-up would have worked, had the ally made one.
    landed: int  # The tiles to which foes were moved.
    finishable: int  # A bit for each foe that a blow would have felled, had it been exposed,
    clashed: int  # and for each that struck another.
    sprung: int  # The set-ups that worked.
    made: int  # The player's movement.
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
    struck: int  # How many of the turn's events had happened when the strikes ended.
    dice: Dice
    bot_dice: Dice


@jitable
def log(board: Board, event: Event, unit: int, first: int, second: int) -> None:
    if board.is_logged and board.event_count < MOST_EVENTS:
        row = board.events[board.event_count]
        row[0], row[1], row[2], row[3] = event.value, unit, first, second
        board.event_count += 1


@jitable
def copy_board(source: Board, copy: Board) -> None:
    """Copy the board, without its log and the near misses.

    A unit's slot that is empty in both boards is skipped, which saves time.
    """
    units, twins = source.units, copy.units
    for index in range(UNITS):
        unit, twin = units[index], twins[index]
        if unit.health or twin.health or unit.most_health != twin.most_health or twin.tile != OFF:
            twin.tile, twin.health, twin.most_health = unit.tile, unit.health, unit.most_health
            twin.kind, twin.facing, twin.span = unit.kind, unit.facing, unit.span
            twin.mark, twin.shield, twin.lost = unit.mark, unit.shield, unit.lost
            twin.thorns, twin.thorns_style = unit.thorns, unit.thorns_style
    copy.occupied, copy.fire, copy.turn = source.occupied, source.fire, source.turn
    copy.waiting, copy.arrival, copy.harm = source.waiting, source.arrival, source.harm
    copy.leader_fell, copy.resting, copy.event_count = source.leader_fell, source.resting, 0
    copy.guessed_movement, copy.guessed_style = source.guessed_movement, source.guessed_style
    copy.habit, copy.parried_style = source.habit, source.parried_style
    copy.goal_met, copy.progress = source.goal_met, source.progress
    copy.treasures, copy.absorbed = source.treasures, source.absorbed
    copy.snares, copy.exposed, copy.goaded = source.snares, source.exposed, source.goaded
    copy.walked_from, copy.has_stayed = source.walked_from, source.has_stayed
    copy.used, copy.uses = source.used, source.uses
    copy.ignores_hazards = source.ignores_hazards
    copy.ignores_friendly_fire = source.ignores_friendly_fire


@inlined
def is_physical(ability: Ability) -> bool:
    """Whether it is a set-up for one particular move, and not for a whole class."""
    return ability.snare != 0 or ability.expose != 0 or ability.goad != 0


@inlined
def forget_near_misses(board: Board) -> None:
    board.landed = board.finishable = board.clashed = board.sprung = 0
