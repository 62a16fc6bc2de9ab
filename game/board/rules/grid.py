"""The grid. A tile is a number, and a set of tiles is an integer with one bit for each."""

from typing import Annotated

from ai.arrays import Ints
from ai.compiling import inlined, jitable

COLUMNS, ROWS = 9, 7
TILES = COLUMNS * ROWS
OFF = TILES  # The tile of whatever is not on the board. No set holds it.
NORTH, EAST, SOUTH, WEST = range(4)
DIRECTIONS = 4
FACING_NAMES = ("north", "east", "south", "west")
FACING_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # The change in the column and the row.
FARTHEST = COLUMNS + ROWS


class Grid:
    floor: int
    pits: int
    entries: int  # Where foes arrive.
    neighbours: Annotated[Ints, TILES + 1, DIRECTIONS]  # OFF at a pillar or an edge.
    within: Annotated[Ints, TILES + 1, FARTHEST + 1]  # The tiles up to so many steps away.
    in_line: Annotated[Ints, TILES + 1]  # Those in its row or column, with no pillar between.
    between: Annotated[Ints, TILES, TILES]  # For two tiles in line.
    walk: Annotated[Ints, TILES, TILES]  # Steps around pillars and pits.


@inlined
def holds(tiles: int, tile: int) -> bool:
    return tiles >> tile & 1 == 1


@inlined
def only(tile: int) -> int:
    """The set of this one tile, which is empty for OFF."""
    return 0 if tile == OFF else 1 << tile


@inlined
def distance(first: int, second: int) -> int:
    return abs(first % COLUMNS - second % COLUMNS) + abs(first // COLUMNS - second // COLUMNS)


@jitable
def direction(start: int, end: int) -> int:
    """Along the axis on which they are farther apart."""
    across, down = end % COLUMNS - start % COLUMNS, end // COLUMNS - start // COLUMNS
    if abs(across) >= abs(down):
        return EAST if across > 0 else WEST
    return SOUTH if down > 0 else NORTH


@inlined
def opposite(facing: int) -> int:
    return (facing + 2) % DIRECTIONS


@inlined
def ahead_by(start: int, end: int, facing: int) -> int:
    """How far `end` lies in that direction; negative if it is behind."""
    across, down = end % COLUMNS - start % COLUMNS, end // COLUMNS - start // COLUMNS
    return (-down, across, down, -across)[facing]


@jitable
def offset(tile: int, facing: int, steps: int) -> int:
    """The tile so many steps on, over any pillar. OFF past an edge."""
    column = tile % COLUMNS + steps * (0, 1, 0, -1)[facing]
    row = tile // COLUMNS + steps * (-1, 0, 1, 0)[facing]
    is_on = tile != OFF and 0 <= column < COLUMNS and 0 <= row < ROWS
    return row * COLUMNS + column if is_on else OFF


_WEST_EDGE = sum(1 << row * COLUMNS for row in range(ROWS))
_EAST_EDGE = _WEST_EDGE << COLUMNS - 1
_ABOVE_LAST_ROW = (1 << TILES - COLUMNS) - 1


@inlined
def widened(tiles: int) -> int:
    """These tiles, and their neighbours to the east and the west."""
    return tiles | (tiles & ~_EAST_EDGE) << 1 | (tiles & ~_WEST_EDGE) >> 1


@inlined
def lengthened(tiles: int) -> int:
    """These tiles, and their neighbours to the north and the south."""
    return tiles | (tiles & _ABOVE_LAST_ROW) << COLUMNS | tiles >> COLUMNS


@inlined
def grown(tiles: int) -> int:
    return widened(tiles) | lengthened(tiles)


@jitable
def reachable(start: int, steps: int, passable: int) -> int:
    tiles = only(start)
    for _ in range(steps):
        tiles |= grown(tiles) & passable
    return tiles


@inlined
def steps_to(grid: Grid, tile: int, others: int) -> int:
    """The steps from a tile to the nearest of the others, ignoring obstacles.

    `others` must not be empty.
    """
    within, steps = grid.within[tile], 0
    while not within[steps] & others:
        steps += 1
    return steps


@jitable
def count_of(tiles: int) -> int:
    count = 0
    while tiles:
        tiles, count = tiles & tiles - 1, count + 1
    return count


@jitable
def picked(tiles: int, draw: float) -> int:
    """One of the tiles, given a uniform number. OFF if there is none."""
    for _ in range(int(draw * count_of(tiles))):
        tiles &= tiles - 1
    return take_first(tiles)[0] if tiles else OFF


@inlined
def take_first(members: int) -> tuple[int, int]:
    """The lowest member of a set of tiles or of units, and the set without it."""
    first = 0
    while not members >> first & 0xFF:
        first += 8
    while not members >> first & 1:
        first += 1
    return first, members & members - 1


def tiles_in(tiles: int) -> list[int]:
    return [tile for tile in range(TILES) if holds(tiles, tile)]


def tile_at(column: int, row: int) -> int:
    return row * COLUMNS + column


def position(tile: int) -> tuple[int, int]:
    """Column and row."""
    return int(tile) % COLUMNS, int(tile) // COLUMNS


def tile_name(tile: int) -> str:
    """A letter for the column, and the row's number from the top."""
    return f"{chr(ord('a') + tile % COLUMNS)}{tile // COLUMNS + 1}"
