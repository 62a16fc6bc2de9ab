"""A board's map as it is typed, and the tables of its grid."""

from functools import lru_cache
from itertools import product
from statistics import mode
from typing import Any

from ai.records import new_table
from game.board.rules.grid import (
    COLUMNS,
    DIRECTIONS,
    FARTHEST,
    OFF,
    ROWS,
    TILES,
    Grid,
    distance,
    grown,
    holds,
    offset,
    only,
    tile_at,
    tiles_in,
)
from game.storage.schema import MisfitError

_LEGEND = (
    ". floor, O pillar, ~ pit, * fire, P player, A ally, D defended, X entry, E exit, $ treasure"
)
_FLOOR = ".*PADXE$"


def tidied(text: str) -> str:
    """The map in capitals, with a line for each row. Raises ValueError if it is not a valid map.

    It splits on any white space, since without `|` YAML joins the rows with spaces.
    """
    rows = text.upper().split()
    if not (2 <= len(rows) <= ROWS and all(len(row) <= COLUMNS for row in rows)):
        raise ValueError(
            f"write `map: |`, then 2 to {ROWS} indented rows of up to {COLUMNS} tiles, "
            "with no spaces between the tiles"
        )
    usual = mode(map(len, rows))
    for number, row in enumerate(rows, start=1):
        if strange := set(row) - set(f"{_FLOOR}O~"):
            raise MisfitError((), f"row {number} has {min(strange)!r}; use {_LEGEND}")
        if len(row) != usual:
            raise MisfitError((), f"row {number} has {len(row)} tiles, but others have {usual}")
    tidy = "\n".join(rows)
    for letter, least, most in ("P", 1, 1), ("A", 1, 1), ("X", 1, TILES):
        if not least <= (count := tidy.count(letter)) <= most:
            wanted = f"at most {most}" if count > most else f"at least {least}"
            raise ValueError(f"it has {count} {letter}, and needs {wanted} ({_LEGEND})")
    return tidy


def tiles_marked(map_text: str, letters: str) -> int:
    return sum(
        only(tile_at(column, row))
        for row, line in enumerate(map_text.split())
        for column, letter in enumerate(line)
        if letter in letters
    )


@lru_cache(maxsize=32)
def compile_grid(map_text: str) -> Grid:
    grid: Any = new_table(Grid, 1)[0]
    floor, pits = tiles_marked(map_text, _FLOOR), tiles_marked(map_text, "~")
    grid.floor, grid.pits, grid.entries = floor, pits, tiles_marked(map_text, "X")
    grid.neighbours[:] = OFF
    for tile, facing in product(range(TILES), range(DIRECTIONS)):
        ahead, passed = offset(tile, facing, 1), 0
        if holds(floor | pits, ahead):
            grid.neighbours[tile, facing] = ahead
        while holds(floor | pits, ahead):
            grid.in_line[tile] |= only(ahead)
            grid.between[tile, ahead] = passed
            ahead, passed = offset(ahead, facing, 1), passed | only(ahead)
    for tile in range(TILES):
        near = walked = only(tile)
        grid.walk[tile] = [TILES + distance(tile, other) for other in range(TILES)]
        grid.walk[tile, tile] = 0
        for steps in range(FARTHEST + 1):
            grid.within[tile, steps], near = near & (floor | pits), grown(near)
        for steps in range(1, TILES):
            if not (further := grown(walked) & floor & ~walked):
                break
            grid.walk[tile, tiles_in(further)] = steps
            walked |= further
    compiled: Grid = grid
    return compiled
