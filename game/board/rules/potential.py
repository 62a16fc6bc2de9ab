"""How well a fight stands, in points of the foes' health. A turn's reward is the change in this."""

from ai.compiling import inlined, jitable
from game.board.rules.goals import is_cleared, is_lost
from game.board.rules.grid import OFF
from game.board.rules.structs import ALLY, FIRST_DEFENDED, FIRST_FOE, PLAYER, Board, Goal, Rules

_PLAYER_WORTH, _ALLY_WORTH, _DEFENDED_WORTH = 1.8, 1.1, 1.4  # Of a point of health.
_OBJECTIVE_WORTH, _STEP_WORTH = 3.0, 3.0  # Of the whole objective, and of an escort's step.
_WIN, _LOSS = 25.0, -60.0


@inlined
def _worth(health: int) -> float:
    """The last points count most."""
    return health + 10.0 * health / (health + 3.0)


@jitable
def material(rules: Rules, board: Board) -> float:
    """The potential without the bonus for a win or the penalty for a loss."""
    scale, escort = rules.health_worth, board.units[FIRST_DEFENDED].tile
    total = board.harm + scale * _PLAYER_WORTH * _worth(board.units[PLAYER].health)
    total += scale * _ALLY_WORTH * _worth(board.units[ALLY].health)
    for unit in range(FIRST_DEFENDED, FIRST_DEFENDED + 1 if rules.shared else FIRST_FOE):
        if board.units[unit].health:
            total += scale * _DEFENDED_WORTH * _worth(board.units[unit].health)
    if board.progress:
        total += scale * _OBJECTIVE_WORTH * board.progress / rules.objective_count
    if rules.goal == Goal.ESCORT and escort != OFF:
        total -= scale * _STEP_WORTH * rules.grid.walk[escort][rules.exit]
    return total


@jitable
def potential(rules: Rules, board: Board) -> float:
    ending = _LOSS if board.turn > rules.turn_limit else 0.0
    if is_lost(board):
        ending = _LOSS
    elif is_cleared(board):
        # Holding out comes with the clock, so a bonus for it would only be noise to a learner.
        ending = 0.0 if rules.goal == Goal.HOLD and board.goal_met else _WIN
    return material(rules, board) + rules.health_worth * ending
