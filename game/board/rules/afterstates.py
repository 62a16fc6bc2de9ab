"""The ally's options as the scripted allies see them: each tile and ability, and what it leads to.

Only the board goes in, so nothing here can depend on the player's relics. The player is taken to
have the abilities and the move of a hero with none.
"""

import numpy as np

from ai.arrays import Floats, Ints
from ai.compiling import jitable
from game.board.rules.acting import act
from game.board.rules.attacks import area_of, strike_all, threatened
from game.board.rules.grid import OFF, TILES, holds, only, steps_to, take_first
from game.board.rules.heroes import first_target, reach, targets, tiles_in_range
from game.board.rules.listing import Moves, list_moves
from game.board.rules.potential import material
from game.board.rules.steps import encode, last_target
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
    forget_near_misses,
    is_physical,
)
from game.board.rules.units import place, tiles_of
from game.core.env import Vectors
from game.core.rules.engine import NONE

_HEALTH, _DISTANCE = 10.0, 6.0  # The usual sizes, by which the inputs are divided.

# An option's inputs. The second and third are of the foes that it marks, and that the player can
# safely reach with that class. Then comes a flag for each class, which says what it sets up.
TO_FOE, OFFERED_HEALTH, OFFERED_THREAT, MARKS = range(4)
INPUTS = MARKS + MOST_CLASSES
_STOPPED = 1.5  # What a physical set-up is taken to earn for each attack that it would stop.


@jitable
def write_options(
    rules: Rules,
    board: Board,
    abilities: Ints,
    counted_on: int,
    moved: Board,
    trial: Board,
    moves: Moves,
    actions: Ints,
    forecasts: Floats,
    inputs: Vectors,
) -> None:
    """Fill `[place, ability]` for each tile that the ally can reach. `abilities` starts with WAIT.

    An action is left NONE where the ability has no target. `counted_on` has a bit for each of the
    player's abilities that may finish a physical set-up. The next three are scratch space.
    """
    kit, place_number = rules.bare[ALLY], 0
    tiles = reach(rules, board, kit, ALLY)
    if not tiles:
        actions[0, WAIT] = encode(0, WAIT, ALLY)
    reached = np.zeros(MOST_CLASSES, dtype=np.int64)
    near = _near_misses(rules, board, counted_on, trial, moves)
    while tiles:
        tile, tiles = take_first(tiles)
        copy_board(board, moved)
        place(moved, ALLY, tile)
        _find_reached(rules, moved, reached)
        for column in range(len(abilities)):
            number, row = int(abilities[column]), inputs[place_number, column]
            units = targets(rules, moved, kit, ALLY, tile, number)
            if is_physical(rules.abilities[number]):
                action, gain = _best_set_up(rules, moved, number, units, near)
                if action != NONE:
                    gain += without_player(rules, moved, action, trial)
                    actions[place_number, column], forecasts[place_number, column] = action, gain
                    row[TO_FOE] = _to_foe(rules, moved, tile)
            elif units:
                action = _best_use(rules, moved, number, units, trial)
                actions[place_number, column] = action
                forecasts[place_number, column] = without_player(rules, moved, action, trial)
                row[TO_FOE] = _to_foe(rules, moved, tile)
                if rules.abilities[number].marks != NONE:
                    _write_marks(rules, moved, number, last_target(action), row, reached)
        place_number += 1


@jitable
def without_player(rules: Rules, board: Board, action: int, trial: Board) -> float:
    """The change in material from the action and the strikes, with the player out of the way."""
    copy_board(board, trial)
    act(rules, trial, rules.bare[ALLY], ALLY, action)
    place(trial, PLAYER, OFF)
    strike_all(rules, trial, rules.bare[ALLY])
    return material(rules, trial) - material(rules, board)


@jitable
def _best_use(rules: Rules, board: Board, ability: int, units: int, trial: Board) -> int:
    """The best use of an ability on one of these targets. Among equals it picks the weakest."""
    best, best_worth = NONE, -1e9
    for bit in range(TILES):
        if units >> bit & 1:
            target = first_target(rules.abilities[ability]) + bit
            action = encode(board.units[ALLY].tile, ability, target)
            if units == 1 << bit:
                return action
            worth = without_player(rules, board, action, trial)
            worth -= 1e-3 * board.units[target].health if target < UNITS else 0.0
            if worth > best_worth:
                best, best_worth = action, worth
    return best


@jitable
def _near_misses(
    rules: Rules, board: Board, abilities: int, trial: Board, moves: Moves
) -> tuple[int, int, int]:
    """The set-ups that the player could finish with one use of any of these abilities.

    They are the board's `landed`, `finishable` and `clashed`, gathered over all those uses.
    """
    forget_near_misses(trial)
    if abilities:
        kit = rules.any_weapon
        list_moves(rules, board, kit, PLAYER, reach(rules, board, kit, PLAYER), abilities, moves)
        for index in range(moves.length):
            copy_board(board, trial)
            act(rules, trial, kit, PLAYER, moves.actions[index])
            strike_all(rules, trial, kit)
    return trial.landed, trial.finishable, trial.clashed


@jitable
def _best_set_up(
    rules: Rules, board: Board, number: int, found: int, near: tuple[int, int, int]
) -> tuple[int, float]:
    """The action that makes the best set-up, or NONE, and what it is taken to earn.

    Of those that the player could finish, the best has the most attacking foes around it.
    """
    ability, best, most = rules.abilities[number], NONE, 0
    landed, finishable, clashed = near
    found &= landed if ability.snare else finishable if ability.expose else clashed
    while found:
        bit, found = take_first(found)
        around = rules.grid.within[bit if ability.snare else board.units[bit].tile][rules.stun]
        attacks = 0
        for foe in range(FIRST_FOE, UNITS):
            attacks += holds(around, board.units[foe].tile) and board.units[foe].span != 0
        if best == NONE or attacks > most:
            best = encode(board.units[ALLY].tile, number, first_target(ability) + bit)
            most = attacks
    return best, rules.health_worth * _STOPPED * most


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
