"""The ally's options as after-states: each tile and ability, with what it would lead to.

Only the board goes in, so nothing here can depend on the player's relics. The player is taken to
have the abilities and the move of a hero with none.
"""

from enum import IntEnum, auto

import numpy as np

from ai.arrays import Floats, Ints
from ai.compiling import jitable
from game.board.rules.attacks import area_of, strike_all, threatened
from game.board.rules.grid import OFF, count_of, distance, holds, only, take_first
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
from game.board.rules.units import is_standing, place, tiles_of
from game.core.env import Vectors
from game.core.rules.engine import NONE

# Each input is divided by the usual size of its kind.
_HEALTH, _LOSS, _DISTANCE, _FOES, _SAFE_TILES = 10.0, 4.0, 6.0, 4.0, 20.0
_NEAR = 3  # Steps.
_WEAK = 4  # A foe with this little health needs no combo.


class Input(IntEnum):
    # Of the fight, and so the same in every row.
    TURN = 0
    PLAYER_HEALTH = auto()
    ALLY_HEALTH = auto()
    LEAST_DEFENDED_HEALTH = auto()
    FOES = auto()
    FOE_HEALTH = auto()
    WAITING = auto()
    PLAYER_TO_FOE = auto()
    # Of the ally's tile.
    TO_FOE = auto()
    TO_PLAYER = auto()
    TO_DEFENDED = auto()
    TO_ARRIVAL = auto()
    FOES_NEAR = auto()
    PLAYER_SAFE_TILES = auto()
    # Of the strikes, if the player were to do nothing but dodge.
    ALLY_LOSS = auto()
    DEFENDED_LOSS = auto()
    DEFENDED_FALLS = auto()
    FOE_LOSS = auto()
    # Of the foe that the ally attacks.
    ATTACKS = auto()
    TARGET_LEFT = auto()
    TARGET_NOW_WEAK = auto()
    # Of the foes that it marks, and of those that the player can safely reach with that class.
    MARKED = auto()
    OFFERED = auto()
    OFFERED_HEALTH = auto()
    OFFERED_THREAT = auto()
    OFFERED_THREAT_TO_ALLY = auto()


# Then come four groups, each with an input for each class. These are where they start.
MARKS, CAN_REACH, CAN_REACH_WEAK, CAN_REACH_THREAT, INPUTS = (
    len(Input) + group * MOST_CLASSES for group in range(5)
)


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
        _write_fight(rules, board, inputs[0, WAIT])
    reached = np.zeros(MOST_CLASSES, dtype=np.int64)
    while tiles:
        tile, tiles = take_first(tiles)
        copy_board(board, moved)
        place(moved, ALLY, tile)
        rows = inputs[place_number]
        _write_fight(rules, moved, rows[WAIT])
        _write_tile(rules, moved, rows[WAIT], reached)
        for column in range(len(abilities)):
            number = int(abilities[column])
            units = targets(rules, moved, kit, ALLY, tile, number)
            if not units:
                continue
            for index in range(INPUTS if column else 0):
                rows[column, index] = rows[WAIT, index]
            if rules.abilities[number].only_marks and rules.abilities[number].aim == Aim.AROUND:
                action, forecast = encode(tile, number, ALLY), forecasts[place_number, WAIT]
            else:
                action = _best_use(rules, moved, number, units, trial)
                forecast = _forecast(rules, moved, action, trial)
                _write_strikes(moved, trial, target_of(action), rows[column])
            if rules.abilities[number].marks != NONE:
                _write_marks(rules, moved, number, target_of(action), rows[column], reached)
            actions[place_number, column], forecasts[place_number, column] = action, forecast
        place_number += 1


@jitable
def _forecast(rules: Rules, board: Board, action: int, trial: Board) -> float:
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
            worth = _forecast(rules, board, action, trial) - 1e-3 * board.units[target].health
            if worth > best_worth:
                best, best_worth = action, worth
    return best


@jitable
def _nearest(board: Board, tile: int, first: int, beyond: int) -> float:
    least = 2 * _DISTANCE
    for unit in range(first, beyond):
        if tile != OFF and is_standing(board, unit):
            least = min(least, distance(tile, board.units[unit].tile))
    return least / _DISTANCE


@jitable
def _health(board: Board, first: int, beyond: int) -> int:
    total = 0
    for unit in range(first, beyond):
        total += board.units[unit].health
    return total


@jitable
def _least_defended(board: Board) -> float:
    least = 2 * _HEALTH
    for unit in range(FIRST_DEFENDED, FIRST_FOE):
        if board.units[unit].most_health:
            least = min(least, board.units[unit].health)
    return least


@jitable
def _write_fight(rules: Rules, board: Board, row: Vectors) -> None:
    row[Input.TURN.value] = board.turn / rules.turn_limit
    row[Input.PLAYER_HEALTH.value] = board.units[PLAYER].health / _HEALTH
    row[Input.ALLY_HEALTH.value] = board.units[ALLY].health / _HEALTH
    row[Input.LEAST_DEFENDED_HEALTH.value] = _least_defended(board) / _HEALTH
    row[Input.FOES.value] = count_of(tiles_of(board, FIRST_FOE, UNITS)) / _FOES
    row[Input.FOE_HEALTH.value] = _health(board, FIRST_FOE, UNITS) / (_HEALTH * _FOES)
    row[Input.WAITING.value] = board.waiting / rules.arrival_count
    row[Input.PLAYER_TO_FOE.value] = _nearest(board, board.units[PLAYER].tile, FIRST_FOE, UNITS)


@jitable
def _write_tile(rules: Rules, board: Board, row: Vectors, reached: Ints) -> None:
    """Also fills `reached[class]` with the tiles of the foes that the player can harm."""
    tile, foes = board.units[ALLY].tile, tiles_of(board, FIRST_FOE, UNITS)
    tiles = reach(rules, board, rules.bare[PLAYER], PLAYER)
    safe = tiles & ~threatened(rules, board) & ~board.fire
    row[Input.TO_FOE.value] = _nearest(board, tile, FIRST_FOE, UNITS)
    row[Input.TO_PLAYER.value] = _nearest(board, tile, PLAYER, PLAYER + 1)
    row[Input.TO_DEFENDED.value] = _nearest(board, tile, FIRST_DEFENDED, FIRST_FOE)
    if board.arrival != OFF:
        row[Input.TO_ARRIVAL.value] = distance(tile, board.arrival) / _DISTANCE
    row[Input.FOES_NEAR.value] = count_of(foes & rules.grid.within[tile][_NEAR]) / _FOES
    row[Input.PLAYER_SAFE_TILES.value] = count_of(safe) / _SAFE_TILES
    reached[:] = 0
    defended = tiles_of(board, FIRST_DEFENDED, FIRST_FOE)
    for foe in range(FIRST_FOE, UNITS):
        unit, area = board.units[foe], area_of(rules, board, foe)
        for number in range(rules.ability_count if unit.tile != OFF else 0):
            style = rules.abilities[number].style
            if style != NONE and _can_harm(rules, board, number, unit.tile, area, tiles, safe):
                reached[style] |= only(unit.tile)
                row[CAN_REACH + style] = 1
                if unit.health <= _WEAK:
                    row[CAN_REACH_WEAK + style] = 1
                if area & defended:
                    row[CAN_REACH_THREAT + style] = 1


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
def _write_strikes(board: Board, after: Board, target: int, row: Vectors) -> None:
    lost = _health(board, FIRST_DEFENDED, FIRST_FOE) - _health(after, FIRST_DEFENDED, FIRST_FOE)
    harm = _health(board, FIRST_FOE, UNITS) - _health(after, FIRST_FOE, UNITS)
    row[Input.ALLY_LOSS.value] = (board.units[ALLY].health - after.units[ALLY].health) / _LOSS
    row[Input.DEFENDED_LOSS.value] = lost / _LOSS
    row[Input.DEFENDED_FALLS.value] = _least_defended(after) == 0
    row[Input.FOE_LOSS.value] = harm / _HEALTH
    if target >= FIRST_FOE:
        left = after.units[target].health
        row[Input.ATTACKS.value], row[Input.TARGET_LEFT.value] = 1, min(2.0, left / _HEALTH)
        row[Input.TARGET_NOW_WEAK.value] = left <= _WEAK < board.units[target].health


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
        row[Input.MARKED.value] += holds(marked, unit.tile) / _FOES
        if holds(marked & reached[ability.marks], unit.tile):
            area, health = area_of(rules, board, foe), min(1.5, unit.health / _HEALTH)
            row[Input.OFFERED.value] += 1 / _FOES
            row[Input.OFFERED_HEALTH.value] = max(row[Input.OFFERED_HEALTH.value], health)
            if area & defended:
                row[Input.OFFERED_THREAT.value] = 1
            if holds(area, tile):
                row[Input.OFFERED_THREAT_TO_ALLY.value] = 1
