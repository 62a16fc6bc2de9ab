"""The ally's options as the scripted allies see them: each tile and ability, and what it leads to.

Only the board goes in, so nothing here can depend on the player's relics. The player is taken to
have the abilities and the move of a hero with none.
"""

import numpy as np

from ai.arrays import Floats, Ints
from ai.compiling import jitable
from game.board.rules.attacks import area_of, strike_all, threatened
from game.board.rules.grid import OFF, holds, only, steps_to, take_first
from game.board.rules.heroes import act, reach, targets, tiles_in_range
from game.board.rules.potential import material
from game.board.rules.structs import (
    ALLY,
    FIRST_DEFENDED,
    FIRST_FOE,
    MOST_CLASSES,
    PLAYER,
    UNITS,
    WAIT,
    Aim,
    Board,
    Rules,
    copy_board,
    encode,
    target_of,
)
from game.board.rules.units import place, tiles_of
from game.core.env import Vectors
from game.core.rules.engine import NONE

_HEALTH, _DISTANCE = 10.0, 6.0  # The usual sizes, by which the inputs are divided.

# An option's inputs. The second and third are of the foes that it marks, and that the player can
# safely reach with that class. Then comes a flag for each class, which says what it sets up.
TO_FOE, OFFERED_HEALTH, OFFERED_THREAT, MARKS = range(4)
INPUTS = MARKS + MOST_CLASSES


@jitable
def write_options(
    rules: Rules,
    board: Board,
    abilities: Ints,
    moved: Board,
    trial: Board,
    actions: Ints,
    forecasts: Floats,
    inputs: Vectors,
) -> None:
    """Fill `[place, ability]` for each tile that the ally can reach. `abilities` starts with WAIT.

    An action is left NONE where the ability has no target. `moved` and `trial` are scratch space.
    """
    kit, place_number = rules.bare[ALLY], 0
    tiles = reach(rules, board, kit, ALLY)
    if not tiles:
        actions[0, WAIT] = encode(0, WAIT, ALLY)
    reached = np.zeros(MOST_CLASSES, dtype=np.int64)
    while tiles:
        tile, tiles = take_first(tiles)
        copy_board(board, moved)
        place(moved, ALLY, tile)
        _find_reached(rules, moved, reached)
        for column in range(len(abilities)):
            number, row = int(abilities[column]), inputs[place_number, column]
            units = targets(rules, moved, kit, ALLY, tile, number)
            if units:
                action = _best_use(rules, moved, number, units, trial)
                actions[place_number, column] = action
                forecasts[place_number, column] = without_player(rules, moved, action, trial)
                row[TO_FOE] = _to_foe(rules, moved, tile)
                if rules.abilities[number].marks != NONE:
                    _write_marks(rules, moved, number, target_of(action), row, reached)
        place_number += 1


@jitable
def without_player(rules: Rules, board: Board, action: int, trial: Board) -> float:
    """The change in material from the action and the strikes, with the player out of the way."""
    copy_board(board, trial)
    act(rules, trial, rules.bare[ALLY], ALLY, action)
    place(trial, PLAYER, OFF)
    strike_all(rules, trial, rules.bare[ALLY])
    return material(trial) - material(board)


@jitable
def _best_use(rules: Rules, board: Board, ability: int, units: int, trial: Board) -> int:
    """Among equals it picks the weakest target."""
    best, best_worth = NONE, -1e9
    for target in range(UNITS):
        if units >> target & 1:
            action = encode(board.units[ALLY].tile, ability, target)
            if units == 1 << target:
                return action
            worth = without_player(rules, board, action, trial) - 1e-3 * board.units[target].health
            if worth > best_worth:
                best, best_worth = action, worth
    return best


@jitable
def _to_foe(rules: Rules, board: Board, tile: int) -> float:
    foes, most = tiles_of(board, FIRST_FOE, UNITS), 2 * _DISTANCE
    return (min(most, steps_to(rules.grid, tile, foes)) if foes else most) / _DISTANCE


@jitable
def _find_reached(rules: Rules, board: Board, reached: Ints) -> None:
    """Fill `reached[class]` with the tiles of the foes that the player can safely harm."""
    tiles = reach(rules, board, rules.bare[PLAYER], PLAYER)
    safe = tiles & ~threatened(rules, board) & ~board.fire
    reached[:] = 0
    for foe in range(FIRST_FOE, UNITS):
        unit, area = board.units[foe], area_of(rules, board, foe)
        for number in range(rules.ability_count if unit.tile != OFF else 0):
            style = rules.abilities[number].style
            if style != NONE and _can_harm(rules, board, number, unit.tile, area, tiles, safe):
                reached[style] |= only(unit.tile)


@jitable
def _can_harm(
    rules: Rules, board: Board, number: int, foe_tile: int, area: int, tiles: int, safe: int
) -> bool:
    kit, ability = rules.bare[PLAYER], rules.abilities[number]
    if not kit.abilities >> number & 1:
        return False
    if ability.thorns != NONE:
        return area & (tiles | tiles_of(board, 0, FIRST_FOE)) != 0
    return ability.damage != NONE and tiles_in_range(rules, kit, ability, foe_tile) & safe != 0


@jitable
def _write_marks(
    rules: Rules, board: Board, number: int, target: int, row: Vectors, reached: Ints
) -> None:
    ability, tile = rules.abilities[number], board.units[ALLY].tile
    marked = only(board.units[target].tile)
    if ability.aim == Aim.AROUND:
        marked = tiles_in_range(rules, rules.bare[ALLY], ability, tile)
    row[MARKS + ability.marks] = 1
    defended = tiles_of(board, FIRST_DEFENDED, FIRST_FOE)
    for foe in range(FIRST_FOE, UNITS):
        unit = board.units[foe]
        if holds(marked & reached[ability.marks], unit.tile):
            row[OFFERED_HEALTH] = max(row[OFFERED_HEALTH], min(1.5, unit.health / _HEALTH))
            if area_of(rules, board, foe) & defended:
                row[OFFERED_THREAT] = 1
