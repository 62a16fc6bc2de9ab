"""Foes arrive on the map's entries, and each arrival is announced a turn before."""

from ai.compiling import jitable
from game.board.rules.grid import OFF, SOUTH, count_of, holds, picked
from game.board.rules.structs import (
    FIRST_FOE,
    KIND_BITS,
    UNITS,
    Board,
    Cause,
    Event,
    Fight,
    Goal,
    Rules,
    log,
)
from game.board.rules.units import (
    hurt_by_hazard,
    is_standing,
    place,
    set_off_bursts,
    tiles_of,
    unit_at,
)
from game.core.rules.dice import roll
from game.core.rules.engine import NONE

_TOO_FEW = 1  # With no more foes than this on the board, the next does not wait for its turn.
_MOST_OVERDUE = 0.5  # Turns by which a late arrival can bring the next one forward.


@jitable
def free_slot(board: Board) -> int:
    for foe in range(FIRST_FOE, UNITS):
        if not is_standing(board, foe):
            return foe
    return NONE


@jitable
def enter(board: Board, slot: int, kind: int, health: int, tile: int) -> None:
    unit = board.units[slot]
    unit.kind, unit.health, unit.most_health = kind, health, health
    unit.facing, unit.span, unit.mark, unit.shield, unit.lost = SOUTH, 0, NONE, 0, 0
    board.exposed, board.goaded = board.exposed & ~(1 << slot), board.goaded & ~(1 << slot)
    place(board, slot, tile)
    log(board, Event.ARRIVED, slot, tile, kind + (health << KIND_BITS))


@jitable
def line_up(rules: Rules, fight: Fight) -> None:
    """The first foes take their places, and the rest are shuffled."""
    board, count = fight.board, rules.arrival_count
    fight.queue[:count] = rules.arrivals[:count]
    for index in range(rules.at_start, count):
        other = index + int(roll(fight.dice) * (count - index))
        fight.queue[index], fight.queue[other] = fight.queue[other], fight.queue[index]
    board.waiting, board.arrival = count, OFF
    fight.until_arrival, fight.spare_health = rules.every, roll(fight.dice)
    for _ in range(rules.at_start):
        _next_enters(rules, fight, _free_entry(rules, fight))


@jitable
def arrive(rules: Rules, fight: Fight) -> None:
    board = fight.board
    if not hold_back(rules, board) and board.arrival != OFF and free_slot(board) != NONE:
        _next_enters(rules, fight, board.arrival)
        fight.until_arrival = max(fight.until_arrival, -_MOST_OVERDUE) + rules.every
        _make_up_numbers(rules, fight)
        board.arrival = OFF


@jitable
def hold_back(rules: Rules, board: Board) -> bool:
    """Whatever stands on the announced tile holds the foe back for a turn, and is hurt."""
    is_held = holds(board.occupied, board.arrival) and free_slot(board) != NONE
    if is_held:
        hurt_by_hazard(rules, board, unit_at(board, board.arrival), Cause.COLLISION)
        set_off_bursts(rules, board)
        board.arrival = OFF
    return is_held


@jitable
def announce(rules: Rules, fight: Fight) -> None:
    board = fight.board
    foes = count_of(tiles_of(board, FIRST_FOE, UNITS))
    fight.until_arrival -= 1
    is_due = foes <= _TOO_FEW or fight.until_arrival <= 0
    is_too_late = rules.goal == Goal.HOLD and board.turn >= rules.turn_limit
    if board.waiting and is_due and foes < rules.most_foes and not is_too_late:
        board.arrival = _free_entry(rules, fight)


@jitable
def _make_up_numbers(rules: Rules, fight: Fight) -> None:
    """Bring in more foes at once, until there are `fewest_foes`.

    Otherwise a player who is ahead would meet the rest one by one, with nothing to choose.
    """
    board = fight.board
    for _ in range(rules.fewest_foes - count_of(tiles_of(board, FIRST_FOE, UNITS))):
        if board.waiting and rules.grid.entries & ~board.occupied:
            _next_enters(rules, fight, _free_entry(rules, fight))


@jitable
def _free_entry(rules: Rules, fight: Fight) -> int:
    return picked(rules.grid.entries & ~fight.board.occupied, roll(fight.dice))


@jitable
def _next_enters(rules: Rules, fight: Fight, tile: int) -> None:
    """The next foe in the queue enters on this tile.

    The fraction of its scaled health is carried on to the next, so that a difficulty of a few
    percent more is not rounded away.
    """
    board = fight.board
    kind = int(fight.queue[rules.arrival_count - board.waiting])
    health = rules.kinds[kind].health * rules.foe_health + fight.spare_health
    fight.spare_health = health - int(health)
    board.waiting -= 1
    enter(board, free_slot(board), kind, max(1, min(rules.most_health, int(health))), tile)
