"""How well a fight stands, in points of the foes' health. A turn's reward is the change in this."""

from ai.compiling import inlined, jitable
from game.board.rules.structs import ALLY, FIRST_DEFENDED, FIRST_FOE, PLAYER, Board, Rules
from game.board.rules.turn import is_cleared, is_lost

_PLAYER_WORTH, _ALLY_WORTH, _DEFENDED_WORTH = 1.8, 1.1, 1.4  # Of a point of health.
_WIN, _LOSS = 25.0, -60.0


@inlined
def _worth(health: int) -> float:
    """The last points count most."""
    return health + 10.0 * health / (health + 3.0)


@jitable
def material(board: Board) -> float:
    """The potential without the bonus for a win or the penalty for a loss."""
    total = board.harm + _PLAYER_WORTH * _worth(board.units[PLAYER].health)
    total += _ALLY_WORTH * _worth(board.units[ALLY].health)
    for unit in range(FIRST_DEFENDED, FIRST_FOE):
        if board.units[unit].health:
            total += _DEFENDED_WORTH * _worth(board.units[unit].health)
    return total


@jitable
def potential(rules: Rules, board: Board) -> float:
    if is_lost(board):
        return material(board) + _LOSS
    if is_cleared(board):
        return material(board) + _WIN
    return material(board) + (_LOSS if board.turn > rules.turn_limit else 0.0)
