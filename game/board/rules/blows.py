"""A hero's damage to one foe, with the combo that it may be and all that relics add to it."""

from ai.compiling import jitable
from game.board.rules.grid import ahead_by, direction, holds, only
from game.board.rules.structs import (
    FIRST_DEFENDED,
    FIRST_FOE,
    UNITS,
    Board,
    Cause,
    Event,
    Kit,
    Rules,
    log,
)
from game.board.rules.units import heal, hurt, ignite, is_movable, is_standing, push, tiles_of
from game.core.rules.engine import NONE

BLAST = 2  # How far an explosion reaches.


@jitable
def is_guarding(rules: Rules, board: Board, foe: int, source: int) -> bool:
    """A guard stops every blow from ahead. Level with it, or behind it, is its flank."""
    unit = board.units[foe]
    return rules.kinds[unit.kind].guard != 0 and ahead_by(unit.tile, source, unit.facing) > 0


@jitable
def deal(
    rules: Rules,
    board: Board,
    kit: Kit,
    source: int,
    foe: int,
    amount: int,
    style: int,
    cause: Cause,
) -> None:
    """`source` is the tile that the damage comes from."""
    tile = board.units[foe].tile
    is_combo = style != NONE and board.units[foe].mark == style
    if is_combo:
        hurt(rules, board, foe, amount * rules.combo, Cause.COMBO)
    else:
        hurt(rules, board, foe, amount, cause)
    if style == NONE or style != kit.style:
        return
    around = rules.grid.within[tile][1]
    if kit.freezes and is_combo:
        freeze(rules, board, around)
    if kit.ignites:
        ignite(rules, board, foe, around & ~only(tile) & ~tiles_of(board, 0, FIRST_FOE))
    if is_standing(board, foe):
        push(rules, board, foe, direction(source, tile), kit.push, NONE)
    if not is_standing(board, foe):
        _explode(rules, board, rules.grid.within[tile][BLAST], kit.explodes)
        _mend_weakest(board, kit.mends)


@jitable
def freeze(rules: Rules, board: Board, tiles: int) -> None:
    """The foes on these tiles do not attack this turn, unless they are heavy."""
    for foe in range(FIRST_FOE, UNITS):
        if (
            holds(tiles, board.units[foe].tile)
            and board.units[foe].span
            and is_movable(rules, board, foe)
        ):
            board.units[foe].span = 0
            log(board, Event.FROZEN, foe, 0, 0)


@jitable
def _explode(rules: Rules, board: Board, tiles: int, damage: int) -> None:
    for foe in range(FIRST_FOE, UNITS):
        if holds(tiles, board.units[foe].tile):
            hurt(rules, board, foe, damage, Cause.EXPLOSION)


@jitable
def _mend_weakest(board: Board, amount: int) -> None:
    weakest, most_lost = NONE, 0
    for unit in range(FIRST_DEFENDED, FIRST_FOE):
        lost = board.units[unit].most_health - board.units[unit].health
        if is_standing(board, unit) and lost > most_lost:
            weakest, most_lost = unit, lost
    if weakest != NONE:
        heal(board, weakest, amount)
