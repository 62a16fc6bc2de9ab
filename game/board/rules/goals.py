"""What wins a fight, and what loses it."""

from ai.compiling import jitable
from game.board.rules.grid import DIRECTIONS, holds, only
from game.board.rules.structs import (
    FIRST_DEFENDED,
    FIRST_FOE,
    PLAYER,
    UNITS,
    Board,
    Event,
    Goal,
    Rules,
)
from game.board.rules.units import is_standing, move, tiles_of


@jitable
def pursue_goal(rules: Rules, board: Board) -> None:
    """After the strikes. The escort takes a step towards the exit, if one is free."""
    if rules.goal == Goal.HOLD:
        board.goal_met = board.turn >= rules.turn_limit
    elif is_standing(board, FIRST_DEFENDED):
        tile, grid = board.units[FIRST_DEFENDED].tile, rules.grid
        for facing in range(DIRECTIONS):
            ahead = grid.neighbours[tile][facing]
            is_free = holds(grid.floor & ~board.occupied & ~only(board.arrival), ahead)
            if is_free and grid.walk[ahead][rules.exit] < grid.walk[tile][rules.exit]:
                move(board, FIRST_DEFENDED, ahead, Event.WALKED)
                board.goal_met = ahead == rules.exit
                return


@jitable
def is_lost(board: Board) -> bool:
    for unit in range(FIRST_DEFENDED, FIRST_FOE):
        if board.units[unit].most_health and board.units[unit].health == 0:
            return True
    return board.units[PLAYER].health == 0


@jitable
def is_cleared(board: Board) -> bool:
    if board.leader_fell or board.goal_met:
        return True
    return board.waiting == 0 and tiles_of(board, FIRST_FOE, UNITS) == 0


@jitable
def is_won(board: Board) -> bool:
    return is_cleared(board) and not is_lost(board)


@jitable
def is_decided(board: Board) -> bool:
    return is_lost(board) or is_won(board)


@jitable
def is_over(rules: Rules, board: Board) -> bool:
    return is_decided(board) or board.turn > rules.turn_limit
