"""Who can go where: pathfinding around pillars and other units, and getting out of harm's way."""

import numpy as np

from ai.compiling import inlined, jitable
from game.boss.rules.arena import HIDDEN, TALLEST, WIDEST
from game.boss.rules.structs import BOSS, DIRECTIONS, EventKind, Fight, Rules, report, wait_action
from game.core.rules.engine import NONE

_NORTH, _EAST, _SOUTH, _WEST = range(DIRECTIONS)
_DANGER_COST = 50  # More than any distance on a map, so that a safer refuge always wins.


@inlined
def distance(rules: Rules, fight: Fight, unit: int, other: int) -> int:
    return rules.reach[fight.units[unit].tile, fight.units[other].tile]


@inlined
def is_free(rules: Rules, fight: Fight, tile: int) -> bool:
    for unit in range(rules.unit_count):
        if fight.units[unit].tile == tile and fight.units[unit].health > 0:
            return False
    return True


@inlined
def _covers(rules: Rules, attack: int, centre: int, tile: int) -> bool:
    """Whether an attack that is centred on one tile hits another. Pillars give shelter."""
    down = rules.rows[tile] - rules.rows[centre]
    across = rules.columns[tile] - rules.columns[centre]
    is_covered = rules.attacks[attack].mask[TALLEST + down, WIDEST + across]
    return is_covered and rules.reach[centre, tile] != HIDDEN


@inlined
def is_threatened(rules: Rules, fight: Fight, tile: int) -> bool:
    """Whether the announced attack will hit this tile."""
    if fight.warning == NONE:
        return False
    return _covers(rules, fight.warning, fight.warning_tile, tile)


@inlined
def is_hazardous(rules: Rules, fight: Fight, tile: int) -> bool:
    """Whether a hazard will hurt a hero who stands here in the coming turn."""
    if fight.hazard_until < fight.turn:
        return False
    return _covers(rules, fight.hazard, fight.hazard_tile, tile)


@jitable
def danger(rules: Rules, fight: Fight, tile: int) -> int:
    """0 for a safe tile. The announced attack counts 2, and a hazard 1."""
    return 2 * int(is_threatened(rules, fight, tile)) + int(is_hazardous(rules, fight, tile))


@jitable
def move(fight: Fight, unit: int, tile: int) -> None:
    if tile != fight.units[unit].tile:
        report(fight, EventKind.MOVED, unit, tile, 0, fight.units[unit].tile)
        fight.units[unit].tile = tile


@jitable
def shove(rules: Rules, fight: Fight, source: int, unit: int, steps: int) -> None:
    """Push a unit away from another, or pull it if `steps` is negative, until the way is shut."""
    origin = fight.units[source].tile
    start = tile = fight.units[unit].tile
    for _ in range(abs(steps) if fight.units[unit].health > 0 else 0):
        way = _bearing(rules, origin, tile) if steps > 0 else _bearing(rules, tile, origin)
        ahead = rules.neighbours[tile, way]
        if ahead == tile or not is_free(rules, fight, ahead):
            break
        tile = ahead
    if tile != start:
        fight.units[unit].tile = tile
        report(fight, EventKind.SHOVED, unit, tile, steps, start)


@inlined
def _bearing(rules: Rules, start: int, end: int) -> int:
    """The direction that is nearest to the line between two tiles; east or west on a diagonal."""
    down, across = rules.rows[end] - rules.rows[start], rules.columns[end] - rules.columns[start]
    if abs(across) >= abs(down):
        return _EAST if across > 0 else _WEST
    return _SOUTH if down > 0 else _NORTH


@jitable
def _search(rules: Rules, fight: Fight, start: int, most_steps: int, goal: int, reach: int) -> int:
    """Breadth-first search, until a tile within `reach` of `goal` or for `most_steps` steps.

    Returns how many tiles it found. `rules.search` then holds them in the order found, and the tile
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
            for direction in range(DIRECTIONS):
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
def step_toward(rules: Rules, fight: Fight, unit: int, other: int, reach: int) -> int:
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
def refuge(rules: Rules, fight: Fight, hero: int, steps: int) -> int:
    """The best tile within some steps, which may be the hero's own.

    Under a warning, or on a hazard, that is a safe tile at about the same distance from the hero's
    target, so that the attack can go on. Otherwise it is the one farthest from the boss that still
    sees it.
    """
    start = fight.units[hero].tile
    count = _search(rules, fight, start, steps, start, NONE)
    target = fight.units[fight.units[hero].target].tile
    best, best_score = start, -np.inf
    is_dodging = fight.warning != NONE or is_hazardous(rules, fight, start)
    for tile in rules.search.found[:count]:
        if is_dodging:
            shift = min(abs(rules.reach[target, tile] - rules.reach[target, start]), steps + 1)
            score = -shift
        else:
            score = rules.reach[fight.units[BOSS].tile, tile]
            score = score if score < rules.tile_count else 0
        score -= _DANGER_COST * danger(rules, fight, tile)
        if score > best_score:
            best, best_score = tile, score
    return best


@jitable
def nearest_free_tile(rules: Rules, fight: Fight, tile: int) -> int:
    """Where a fallen unit stands up, since another may have stepped on its tile."""
    best, best_reach = tile, np.inf
    for other in range(rules.tile_count):
        is_floor = rules.reach[other, other] == 0
        if is_floor and rules.reach[tile, other] < best_reach and is_free(rules, fight, other):
            best, best_reach = other, rules.reach[tile, other]
    return best


@jitable
def move_action(rules: Rules, fight: Fight, hero: int, tile: int) -> int:
    """The action that steps onto a neighbouring tile; waiting, for the hero's own."""
    start = fight.units[hero].tile
    for direction in range(DIRECTIONS):
        if tile != start and rules.neighbours[start, direction] == tile:
            return rules.ability_count + direction
    return wait_action(rules)
