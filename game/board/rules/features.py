"""The value network's inputs: the board at the end of a turn, before the foes walk and aim.

They say nothing of the player's relics. Each is divided by the usual size of its kind.
"""

from ai.arrays import Floats
from ai.compiling import inlined, jitable
from game.board.rules.goals import is_over
from game.board.rules.grid import OFF, count_of, holds, only, steps_to
from game.board.rules.structs import (
    ALLY,
    FIRST_DEFENDED,
    FIRST_FOE,
    MOST_KINDS,
    PLAYER,
    UNITS,
    Board,
    Rules,
)
from game.board.rules.units import is_standing, tiles_of

_HEALTH, _DISTANCE, _FOES, _DAMAGE = 10.0, 6.0, 4.0, 6.0
_NEAR, _FAR = 4, 9  # Steps. Nothing counts as farther than the second.
_LAST_TURNS = 5
_WEAK, _MIDDLING = 5, 14  # A foe's health: about one strong blow, and about one combo.

# A row has these groups, and then the number of foes of each kind. This is where each starts.
_OF_FIGHT, _OF_PLAYER, _OF_ALLY, _OF_DEFENDED, _OF_FOES, _OF_KINDS = 0, 6, 12, 18, 20, 31
FEATURES = _OF_KINDS + MOST_KINDS


@jitable
def add_features(rules: Rules, board: Board, share: float, row: Floats) -> None:
    """Add this share of the board's features to the row. A fight that is over has none."""
    if is_over(rules, board):
        return
    _add(_of_fight(rules, board), share, row, _OF_FIGHT)
    _add(_of_hero(rules, board, PLAYER), share, row, _OF_PLAYER)
    _add(_of_hero(rules, board, ALLY), share, row, _OF_ALLY)
    for number in range(FIRST_DEFENDED, FIRST_FOE):
        health = board.units[number].health
        if health:
            _add((health / (3 * _HEALTH), _frailty(health)), share, row, _OF_DEFENDED)
    for number in range(FIRST_FOE, UNITS):
        if is_standing(board, number):
            _add(_of_foe(rules, board, number), share, row, _OF_FOES)
            row[_OF_KINDS + board.units[number].kind] += share / 2


@jitable
def _add(values: tuple[float, ...], share: float, row: Floats, start: int) -> None:
    for index in range(len(values)):
        row[start + index] += share * values[index]


@jitable
def _of_fight(rules: Rules, board: Board) -> tuple[float, ...]:
    return (
        board.turn / rules.turn_limit,
        max(0.0, 1 - (rules.turn_limit - board.turn) / _LAST_TURNS),
        board.waiting / rules.arrival_count,
        1.0 * (board.arrival != OFF),
        count_of(board.fire) / _HEALTH,
        _apart(rules, board.units[ALLY].tile, only(board.units[PLAYER].tile)),
    )


@jitable
def _of_hero(rules: Rules, board: Board, hero: int) -> tuple[float, ...]:
    unit = board.units[hero]
    return (
        1.0 * (unit.tile != OFF),
        unit.health / _HEALTH,
        _frailty(unit.health),
        _apart(rules, unit.tile, tiles_of(board, FIRST_FOE, UNITS)),
        _apart(rules, unit.tile, tiles_of(board, FIRST_DEFENDED, FIRST_FOE)),
        _apart(rules, unit.tile, only(board.arrival)),
    )


@jitable
def _of_foe(rules: Rules, board: Board, number: int) -> tuple[float, ...]:
    """One foe's features, which are summed over the foes.

    The last three are its damage, if it could reach the player, the ally and anything defended on
    the next turn.
    """
    foe, player, ally = board.units[number], board.units[PLAYER].tile, board.units[ALLY].tile
    kind, within = rules.kinds[foe.kind], rules.grid.within[foe.tile]
    in_range, damage = within[kind.move + kind.range], kind.damage / _DAMAGE
    return (
        1 / _FOES,
        0.0 if kind.leader else foe.health / (_HEALTH * _FOES),
        foe.health / kind.health if kind.leader else 0.0,
        _apart(rules, player, only(foe.tile)) if kind.leader else 0.0,
        (foe.health <= _WEAK) / 2,
        (foe.health <= _MIDDLING) / 2,
        holds(within[_NEAR], player) / _FOES,
        (holds(within[_NEAR], player) and holds(within[_NEAR], ally)) / _FOES,
        damage * holds(in_range, player),
        damage * holds(in_range, ally),
        damage * (in_range & tiles_of(board, FIRST_DEFENDED, FIRST_FOE) != 0),
    )


@inlined
def _frailty(health: int) -> float:
    """Near 1 for a unit that one blow would fell."""
    return 3.0 / (health + 3.0)


@jitable
def _apart(rules: Rules, tile: int, others: int) -> float:
    """How far the tile is from the nearest of the others, or 0 if there is no such pair."""
    if tile == OFF or not others:
        return 0.0
    return min(_FAR, steps_to(rules.grid, tile, others)) / _DISTANCE
