"""The rival's guess at the player's next move, and what comes of it."""

from ai.compiling import jitable
from game.board.rules.grid import TILES, distance, holds, only
from game.board.rules.structs import FIRST_FOE, PLAYER, Board, Cause, Event, Movement, Rules, log
from game.board.rules.units import is_standing, set_off_bursts, wound
from game.core.rules.engine import NONE

RIVAL = FIRST_FOE  # It is the first of the foes at the start.
PARRY = 99  # A shield that nothing gets through.


@jitable
def movement(board: Board, start: int, end: int) -> int:
    if start == end or not is_standing(board, RIVAL):
        return Movement.STILL.value
    rival = board.units[RIVAL].tile
    gained = distance(end, rival) - distance(start, rival)
    if gained == 0:
        return Movement.AROUND.value
    return Movement.AWAY.value if gained > 0 else Movement.CLOSER.value


@jitable
def tiles_moving(board: Board, start: int, reach: int, how: int) -> int:
    """The tiles within reach on which a move would count as the `Movement` `how`."""
    tiles = 0
    for tile in range(TILES):
        if holds(reach, tile) and movement(board, start, tile) == how:
            tiles |= only(tile)
    return tiles


@jitable
def settle_guess(rules: Rules, board: Board, start: int, reach: int) -> None:
    """A right guess hexes the player, and parries if the class is right too. A miss rebounds."""
    if board.guessed_movement == NONE or not is_standing(board, RIVAL):
        return
    is_right = movement(board, start, board.units[PLAYER].tile) == board.guessed_movement
    if board.is_logged:
        log(
            board,
            Event.GUESSED,
            RIVAL,
            tiles_moving(board, start, reach, board.guessed_movement),
            int(is_right),
        )
    if not is_right:
        wound(rules, board, RIVAL, rules.rebound, Cause.REBOUND)
        set_off_bursts(rules, board)
        return
    board.parried_style = board.guessed_style
    wound(rules, board, PLAYER, rules.hex, Cause.HEX)
