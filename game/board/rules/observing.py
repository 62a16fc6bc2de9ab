"""All that a hero can see of the board, as the numbers of an environment's observation.

Each is from 0 to 1. A flag is 0 or 1, and an amount n, which has no upper limit, is n / (n + 5).
Each list of names here is in the order of the function that follows it.
"""

from collections.abc import Sequence

from ai.compiling import inlined, jitable
from game.board.rules.attacks import area_of
from game.board.rules.grid import (
    COLUMNS,
    DIRECTIONS,
    FACING_NAMES,
    FARTHEST,
    OFF,
    ROWS,
    TILES,
    distance,
    holds,
    only,
    take_first,
    tile_name,
)
from game.board.rules.structs import (
    ALLY,
    FIRST_DEFENDED,
    FIRST_FOE,
    PLAYER,
    UNITS,
    Board,
    Goal,
    Kind,
    Kit,
    Movement,
    Rules,
    Shape,
)
from game.board.rules.units import is_standing, tiles_of
from game.core.env import Vectors
from game.core.rules.engine import NONE
from game.core.rules.features import Groups

_HALF = 5.0  # The amount that is given as 0.5.
_GOALS, _MOVEMENTS, _SHAPES = len(Goal), len(Movement), len(Shape)


def groups(abilities: Sequence[str], styles: Sequence[str]) -> Groups:
    """The names of what `observe` writes."""
    tiles = list(map(tile_name, range(TILES)))
    goals, movements, shapes = ([m.name.lower() for m in each] for each in (Goal, Movement, Shape))
    foe = (
        *(*_OF_UNIT, *_OF_FOE, *_OF_KIND),
        *(f"facing.{name}" for name in FACING_NAMES),
        *(f"shape.{name}" for name in shapes),
        *(f"mark.{name}" for name in styles),
    )
    return {
        **dict.fromkeys((*_PLANES, "threat"), tiles),
        **{f"unit{n}": _OF_UNIT + _OF_FRIEND if n < FIRST_FOE else foe for n in range(UNITS)},
        **dict.fromkeys(_OF_FIGHT, ("",)),
        **{"goal": goals, "guess": movements, "habit": movements, "guess_class": styles},
        **dict.fromkeys(("held", "resting", "used"), abilities),
    }


@jitable
def observe(rules: Rules, board: Board, kit: Kit, hero: int, styles: int, row: Vectors) -> None:
    """Fill the start of a row of zeros. `kit` is the hero's own."""
    at = _write_planes(rules, board, hero, row)
    for number in range(UNITS):
        at = _write_unit(rules, board, hero, number, styles, row, at)
    at = _write(_of_fight(rules, board, hero), row, at)
    at = _write_choice(rules.goal, _GOALS, row, at)
    at = _write_choice(board.guessed_movement, _MOVEMENTS, row, at)
    at = _write_choice(board.habit, _MOVEMENTS, row, at)
    at = _write_choice(board.guessed_style, styles, row, at)
    for abilities in kit.abilities, board.resting, board.used:
        at = _write_flags(abilities >> 1, rules.ability_count - 1, row, at)  # Without WAIT.


_PLANES = (
    *("floor", "pit", "entry", "exit", "fire", "snare", "chest", "arrival"),
    *("me", "partner", "defended", "foe"),
)


@jitable
def _write_planes(rules: Rules, board: Board, hero: int, row: Vectors) -> int:
    grid, at = rules.grid, 0
    for tiles in (
        grid.floor,
        grid.pits,
        grid.entries,
        only(rules.exit) if rules.goal == Goal.ESCORT else 0,
        board.fire,
        board.snares,
        board.treasures,
        only(board.arrival),
        only(board.units[hero].tile),
        only(board.units[PLAYER + ALLY - hero].tile),
        tiles_of(board, FIRST_DEFENDED, FIRST_FOE),
        tiles_of(board, FIRST_FOE, UNITS),
    ):
        at = _write_flags(tiles, TILES, row, at)
    for foe in range(FIRST_FOE, UNITS):
        area = area_of(rules, board, foe)
        while area:
            tile, area = take_first(area)
            row[at + tile] = _amount(damage_aimed_at(rules, board, tile))
    return at + TILES


@jitable
def damage_aimed_at(rules: Rules, board: Board, tile: int) -> int:
    total = 0
    for foe in range(FIRST_FOE, UNITS):
        if holds(area_of(rules, board, foe), tile):
            total += rules.kinds[board.units[foe].kind].damage
    return total


@jitable
def _write_unit(
    rules: Rules, board: Board, hero: int, number: int, styles: int, row: Vectors, at: int
) -> int:
    """Write one unit's numbers. They are left at 0 if it is not on the board."""
    unit, is_friend = board.units[number], number < FIRST_FOE
    if not is_standing(board, number):
        return at + (_FRIEND_WIDTH if is_friend else _FOE_WIDTH + styles)
    at = _write(_of_unit(rules, board, hero, number), row, at)
    if is_friend:
        return _write((_amount(unit.shield), _amount(unit.thorns)), row, at)
    kind = rules.kinds[unit.kind]
    at = _write(_of_foe(rules, board, number), row, at)
    at = _write(_of_kind(kind), row, at)
    at = _write_choice(unit.facing, DIRECTIONS, row, at)
    at = _write_choice(kind.shape, _SHAPES, row, at)
    return _write_choice(unit.mark, styles, row, at)


_OF_UNIT = (
    *("standing", "column", "row", "across", "down", "distance"),
    *("health", "most_health", "threat"),
)
_OF_FRIEND = ("shield", "thorns")


@jitable
def _of_unit(rules: Rules, board: Board, hero: int, number: int) -> tuple[float, ...]:
    unit = board.units[number]
    tile, own = unit.tile, board.units[hero if is_standing(board, hero) else number].tile
    return (
        1.0,
        tile % COLUMNS / COLUMNS,
        tile // COLUMNS / ROWS,
        0.5 + (tile % COLUMNS - own % COLUMNS) / (2 * COLUMNS),
        0.5 + (tile // COLUMNS - own // COLUMNS) / (2 * ROWS),
        distance(tile, own) / FARTHEST,
        _amount(unit.health),
        _amount(unit.most_health),
        _amount(damage_aimed_at(rules, board, tile)),
    )


_OF_FOE = (
    *("span", "lost", "exposed", "goaded", "parrying"),
    *("aims_at.player", "aims_at.ally", "aims_at.defended", "aims_at.foe"),
)


@jitable
def _of_foe(rules: Rules, board: Board, number: int) -> tuple[float, ...]:
    unit, area = board.units[number], area_of(rules, board, number)
    return (
        _amount(unit.span),
        _amount(unit.lost),
        _flag(board.exposed >> number & 1),
        _flag(board.goaded >> number & 1),
        _flag(unit.shield),
        _flag(area & only(board.units[PLAYER].tile)),
        _flag(area & only(board.units[ALLY].tile)),
        _flag(area & tiles_of(board, FIRST_DEFENDED, FIRST_FOE)),
        _flag(area & tiles_of(board, FIRST_FOE, UNITS) & ~only(unit.tile)),
    )


_OF_KIND = (
    *("move", "range", "damage", "push", "pull", "endures", "seeks"),
    *("shield", "heavy", "flies", "fireproof", "leader", "bursts", "veiled", "fire", "charge"),
    *("summons", "becomes"),
)


@jitable
def _of_kind(kind: Kind) -> tuple[float, ...]:
    """What a foe can do, and not its name, so that the numbers mean the same in any scenario."""
    return (
        _amount(kind.move),
        _amount(kind.range),
        _amount(kind.damage),
        _amount(kind.push),
        _amount(kind.pull),
        _amount(kind.endures),
        kind.seeks,
        _flag(kind.guard),
        _flag(kind.heavy),
        _flag(kind.flies),
        _flag(kind.fireproof),
        _flag(kind.leader),
        _flag(kind.bursts),
        _flag(kind.veiled),
        _flag(kind.fire),
        _flag(kind.charge),
        _flag(kind.summon != NONE),
        _flag(kind.becomes != NONE),
    )


_OF_FIGHT = (
    *("turn", "turns_left", "waiting", "progress", "absorbed"),
    *("has_moved", "walked", "uses"),
)


@jitable
def _of_fight(rules: Rules, board: Board, hero: int) -> tuple[float, ...]:
    start, tile = board.walked_from, board.units[hero].tile
    return (
        (board.turn - 1) / rules.turn_limit,
        _amount(rules.turn_limit + 1 - board.turn),
        _amount(board.waiting),
        _amount(board.progress),
        _amount(board.absorbed),
        _flag(start != OFF),
        0.0 if start == OFF or tile == OFF else distance(start, tile) / FARTHEST,
        board.uses / rules.uses[hero],
    )


_FRIEND_WIDTH = len(_OF_UNIT + _OF_FRIEND)
_FOE_WIDTH = len(_OF_UNIT + _OF_FOE + _OF_KIND) + DIRECTIONS + _SHAPES  # Without its mark.


@inlined
def _amount(count: int) -> float:
    return count / (count + _HALF)


@inlined
def _flag(value: int) -> float:
    return 1.0 if value else 0.0


@jitable
def _write(values: tuple[float, ...], row: Vectors, at: int) -> int:
    """Write these values at `at`. Like the two below, it returns where the next number goes."""
    for index in range(len(values)):
        row[at + index] = values[index]
    return at + len(values)


@jitable
def _write_flags(bits: int, count: int, row: Vectors, at: int) -> int:
    while bits:
        bit, bits = take_first(bits)
        row[at + bit] = 1
    return at + count


@inlined
def _write_choice(chosen: int, count: int, row: Vectors, at: int) -> int:
    if chosen != NONE:
        row[at + chosen] = 1
    return at + count
