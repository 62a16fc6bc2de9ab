"""How a foe chooses its prey, where it walks, and how it aims."""

from ai.compiling import jitable
from game.board.rules.attacks import area_from, area_of, threatened
from game.board.rules.grid import (
    OFF,
    ahead_by,
    direction,
    distance,
    holds,
    only,
    picked,
    reachable,
    take_first,
)
from game.board.rules.structs import (
    ALLY,
    FIRST_DEFENDED,
    FIRST_FOE,
    PLAYER,
    UNITS,
    Board,
    Event,
    Fight,
    Kind,
    Rules,
    Shape,
)
from game.board.rules.units import is_standing, move, tiles_of
from game.core.rules.dice import roll
from game.core.rules.engine import NONE

_ON_ALLY = 0.15  # The share of the attacks on heroes that seek the ally.
# What a tile is worth to a foe.
# In a siege, it loses this for each step from the player, so that the foes crowd together.
_AWAY = 4.0
_HITS_PREY, _HITS_BESIEGED, _HITS_OTHER, _HURTS_FOE = 100.0, 90.0, 50.0, -30.0


@jitable
def take_aim(rules: Rules, fight: Fight, foe: int) -> None:
    """It walks to the best tile that it can reach, and aims from there if it can hit anything."""
    board, grid = fight.board, rules.grid
    unit = board.units[foe]
    kind, besieged = rules.kinds[unit.kind], _besieged(rules, board)
    prey = _prey(rules, fight, kind, besieged)
    others, friends = board.occupied & ~only(unit.tile), tiles_of(board, 0, FIRST_FOE)
    ground = grid.floor | grid.pits if kind.flies else grid.floor
    tiles = reachable(unit.tile, kind.move, ground & ~friends) & ~others & ~only(board.arrival)
    unit.span, danger = 0, threatened(rules, board)
    if rules.besiegers and not kind.fireproof:
        danger |= board.fire
    best, best_worth, best_aim = unit.tile, -1e9, OFF
    while tiles:
        tile, tiles = take_first(tiles)
        worth, aimed = _aim_from(rules, fight, kind, tile, prey, besieged, others)
        if aimed == OFF:
            worth -= distance(tile, prey) if kind.flies else grid.walk[tile][prey]
        elif rules.besiegers:
            worth -= _AWAY * distance(tile, board.units[PLAYER].tile)
        worth += _HURTS_FOE * holds(danger, tile) + roll(fight.dice)
        if worth > best_worth:
            best, best_worth, best_aim = tile, worth, aimed
    move(board, foe, best, Event.WALKED)
    unit.facing = direction(best, prey if best_aim == OFF else best_aim)
    if best_aim != OFF:
        unit.span = _span(kind, best, best_aim)
    elif kind.summon != NONE:
        unit.span = _span(kind, best, prey)


@jitable
def _besieged(rules: Rules, board: Board) -> int:
    """The tiles of the defended things, while too few foes have aimed at them."""
    defended, missing = tiles_of(board, FIRST_DEFENDED, FIRST_FOE), rules.besiegers
    for foe in range(FIRST_FOE, UNITS if missing else 0):
        missing -= area_of(rules, board, foe) & defended != 0
    return defended if missing > 0 else 0


@jitable
def _prey(rules: Rules, fight: Fight, kind: Kind, besieged: int) -> int:
    """The tile of the unit that this foe goes for."""
    board = fight.board
    defended = tiles_of(board, FIRST_DEFENDED, FIRST_FOE)
    if besieged or (defended and not rules.besiegers and roll(fight.dice) < kind.seeks):
        return picked(defended, roll(fight.dice))
    on_ally = is_standing(board, ALLY) and roll(fight.dice) < _ON_ALLY
    return board.units[ALLY if on_ally else PLAYER].tile


@jitable
def _aim_from(
    rules: Rules, fight: Fight, kind: Kind, tile: int, prey: int, besieged: int, occupied: int
) -> tuple[float, int]:
    """What the best attack from this tile is worth, and the tile that it is aimed at, or OFF.

    It makes do with a hero if its prey is out of reach.
    """
    board, best_worth, best = fight.board, 0.0, OFF
    if kind.damage == 0:
        return best_worth, best
    for friend in range(FIRST_FOE):
        target = board.units[friend].tile
        is_sought = friend < FIRST_DEFENDED or target == prey or holds(besieged, target)
        if target == OFF or not is_sought or distance(tile, target) > kind.range + 1:
            continue
        facing, span = direction(tile, target), _span(kind, tile, target)
        area = area_from(rules, kind, tile, facing, span, occupied)
        if holds(area, target):
            worth = _HITS_BESIEGED if holds(besieged, target) else _HITS_OTHER
            worth = _HITS_PREY if target == prey else worth
            if area & occupied & tiles_of(board, FIRST_FOE, UNITS):
                worth += _HURTS_FOE
            if worth > best_worth:
                best_worth, best = worth, target
    return best_worth, best


@jitable
def _span(kind: Kind, tile: int, target: int) -> int:
    """Only what is thrown can be aimed at a distance, and never at the next tile."""
    if kind.shape != Shape.LOB and kind.shape != Shape.BLAST:
        return 1
    return max(2, min(kind.range, ahead_by(tile, target, direction(tile, target))))
