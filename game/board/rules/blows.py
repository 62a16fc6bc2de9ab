"""A hero's damage to one foe, with the combo that it may be and all that relics add to it."""

from ai.compiling import jitable
from game.board.rules.grid import FARTHEST, OFF, ahead_by, direction, holds, only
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
from game.board.rules.units import (
    WALL,
    count_for_objective,
    heal,
    hurt,
    ignite,
    is_movable,
    is_standing,
    push,
    tiles_of,
)
from game.core.rules.engine import NONE

BLAST = 2  # How far an explosion reaches.
_BOWLED_STEPS = 2  # How far a relic that `bowls` pushes the foe that is run into.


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
    """A hero's damage to a foe. `source` is the tile that it comes from."""
    tile = board.units[foe].tile
    is_combo = style != NONE and board.units[foe].mark == style
    if is_combo:
        amount, cause = amount * rules.combo, Cause.COMBO
    _hurt_as_exposed(rules, board, kit, foe, amount, cause)
    if 0 < board.units[foe].health <= kit.culls and cause != Cause.THORNS:
        hurt(rules, board, foe, kit.culls, Cause.BLOW)
    if style == NONE or style != kit.style:
        return
    around = rules.grid.within[tile][1]
    if kit.freezes and is_combo:
        freeze(rules, board, around)
    if kit.ignites:
        ignite(rules, board, foe, around & ~only(tile) & ~tiles_of(board, 0, FIRST_FOE))
    if is_standing(board, foe):
        drive(rules, board, kit, foe, direction(source, tile), kit.push, NONE)
    if not is_standing(board, foe):
        _explode(rules, board, rules.grid.within[tile][BLAST], kit.explodes)
        _mend_weakest(rules, board, kit.mends)


@jitable
def _hurt_as_exposed(
    rules: Rules, board: Board, kit: Kit, foe: int, amount: int, cause: Cause
) -> None:
    """The first blow on an exposed foe does more. The set-up works if that makes a kill."""
    unit, is_own_blow = board.units[foe], cause != Cause.THORNS and amount > 0
    tile, kills = unit.tile, 0 < unit.health - amount <= rules.exposure + kit.culls
    if is_own_blow and kills:
        board.finishable |= 1 << foe
    if not (is_own_blow and board.exposed >> foe & 1):
        hurt(rules, board, foe, amount, cause)
        return
    board.exposed &= ~(1 << foe)
    kind = unit.kind
    hurt(rules, board, foe, amount + rules.exposure, Cause.COMBO)
    if kills and (unit.tile == OFF or unit.kind != kind or unit.health <= kit.culls):
        spring(rules, board, kit, foe, tile)


@jitable
def spring(rules: Rules, board: Board, kit: Kit, foe: int, tile: int) -> None:
    """A set-up has worked on this foe: stun the foes around the tile, and mend what is defended."""
    board.sprung += 1
    log(board, Event.SPRUNG, foe, tile, 0)
    if rules.counts_set_ups and rules.objective_kinds >> board.units[foe].kind & 1:
        count_for_objective(rules, board, foe)
    freeze(rules, board, rules.grid.within[tile][min(FARTHEST, rules.stun + kit.stuns)])
    _mend_weakest(rules, board, rules.mending)


@jitable
def drive(
    rules: Rules, board: Board, kit: Kit, foe: int, facing: int, steps: int, spared: int
) -> None:
    """A hero's push, with what their relics add to a collision."""
    other = push(rules, board, foe, facing, steps, spared)
    if other == NONE or board.ignores_hazards:
        return
    hurt(rules, board, foe, kit.slams, Cause.COLLISION)
    if kit.bowls and FIRST_FOE <= other < WALL:
        push(rules, board, other, facing, _BOWLED_STEPS, NONE)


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
def _mend_weakest(rules: Rules, board: Board, amount: int) -> None:
    weakest, most_lost = NONE, 0
    for unit in range(FIRST_DEFENDED, FIRST_FOE):
        lost = board.units[unit].most_health - board.units[unit].health
        if is_standing(board, unit) and lost > most_lost:
            weakest, most_lost = unit, lost
    if weakest != NONE:
        heal(rules, board, weakest, amount)
