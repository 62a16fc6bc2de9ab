"""Who can go where: pathfinding around pillars and other units, and getting out of harm's way."""

import numpy as np

from ai.arrays import Record
from ai.compiling import jitable
from game.boss.rules.structs import BOSS, FIRST_MOVE, WAIT, Happening, report
from game.core.engine import NONE


@jitable
def distance(rules: Record, fight: Record, unit: int, other: int) -> int:
    return rules.reach[fight.units[unit].tile, fight.units[other].tile]


@jitable
def is_free(rules: Record, fight: Record, tile: int) -> bool:
    free = True
    for unit in range(rules.unit_count):
        free &= (fight.units[unit].tile != tile) | (fight.units[unit].health == 0)
    return free


@jitable
def is_threatened(rules: Record, fight: Record, tile: int) -> bool:
    """Whether the announced attack will hit this tile. Pillars give shelter."""
    if fight.warning == NONE:
        return False
    attack, centre = rules.attacks[fight.warning], fight.warning_tile
    reach = rules.reach[centre, tile]
    is_spared = (reach > attack.radius) | ((attack.safe_within > 0) & (reach <= attack.safe_within))
    rows, columns = rules.rows, rules.columns
    in_line = (rows[tile] == rows[centre]) | (columns[tile] == columns[centre])
    return (not is_spared) & (in_line | (not attack.is_cross))


@jitable
def move(fight: Record, unit: int, tile: int) -> None:
    if tile != fight.units[unit].tile:
        report(fight, Happening.MOVED, unit, tile, 0, fight.units[unit].tile)
        fight.units[unit].tile = tile


@jitable
def _search(
    rules: Record, fight: Record, start: int, most_steps: int, goal: int, reach: int
) -> int:
    """Breadth-first search, until a tile within `reach` of `goal` or for `most_steps` steps.

    Returns how many tiles it found. It leaves them in `rules.search` in that order, with the tile
    from which each was entered.
    """
    found, came_from = rules.search.found, rules.search.came_from
    came_from[: rules.tile_count] = NONE
    for unit in range(rules.unit_count):
        if fight.units[unit].health > 0:
            came_from[fight.units[unit].tile] = fight.units[unit].tile
    found[0], came_from[start], count, visited = start, start, 1, 0
    for _ in range(most_steps):
        frontier = count
        for index in range(visited, frontier):
            for direction in range(WAIT - FIRST_MOVE):
                tile = rules.neighbours[found[index], direction]
                if came_from[tile] == NONE:
                    found[count], came_from[tile] = tile, found[index]
                    count += 1
                    if rules.reach[goal, tile] <= reach:
                        return count
        if count == frontier:
            break
        visited = frontier
    return count


@jitable
def step_toward(rules: Record, fight: Record, unit: int, other: int, reach: int) -> int:
    """The first tile of a shortest path to within `reach` of another unit; its own if none."""
    start, goal = fight.units[unit].tile, fight.units[other].tile
    count = _search(rules, fight, start, rules.tile_count, goal, reach)
    tile, came_from = rules.search.found[count - 1], rules.search.came_from
    if rules.reach[goal, tile] > reach:
        return start
    while came_from[tile] != start:
        tile = came_from[tile]
    return tile


@jitable
def refuge(rules: Record, fight: Record, hero: int, steps: int) -> int:
    """The best tile within some steps, which may be the hero's own.

    Under a warning that is a safe tile at about the same distance from the hero's target, so that
    the attack can go on. Otherwise it is the one farthest from the boss that still sees it.
    """
    start = fight.units[hero].tile
    count = _search(rules, fight, start, steps, start, NONE)
    target = fight.units[fight.units[hero].target].tile
    best, best_merit = start, -np.inf
    for tile in rules.search.found[:count]:
        if fight.warning != NONE:
            shift = min(abs(rules.reach[target, tile] - rules.reach[target, start]), steps + 1)
            merit = -shift - (100 if is_threatened(rules, fight, tile) else 0)
        else:
            merit = rules.reach[fight.units[BOSS].tile, tile]
            merit = merit if merit < rules.tile_count else 0
        if merit > best_merit:
            best, best_merit = tile, merit
    return best


@jitable
def nearest_free_tile(rules: Record, fight: Record, tile: int) -> int:
    """Where a fallen unit stands up, since another may have stepped on its tile."""
    best, best_reach = tile, np.inf
    for other in range(rules.tile_count):
        is_floor = rules.reach[other, other] == 0
        if is_floor and rules.reach[tile, other] < best_reach and is_free(rules, fight, other):
            best, best_reach = other, rules.reach[tile, other]
    return best


@jitable
def move_action(rules: Record, fight: Record, hero: int, tile: int) -> int:
    """The action that steps onto a neighbouring tile; WAIT for the hero's own."""
    start = fight.units[hero].tile
    for direction in range(WAIT - FIRST_MOVE):
        if tile != start and rules.neighbours[start, direction] == tile:
            return FIRST_MOVE + direction
    return WAIT
