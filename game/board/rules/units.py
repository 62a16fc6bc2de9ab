"""What can happen to any unit: it is placed, hurt, healed or pushed."""

from ai.compiling import inlined, jitable
from game.board.rules.grid import OFF, holds, only
from game.board.rules.structs import (
    FIRST_DEFENDED,
    FIRST_FOE,
    UNITS,
    Board,
    Cause,
    Event,
    Rules,
    log,
)
from game.core.rules.engine import NONE

_KILL_WORTH = 5.0  # A fallen foe attacks no more, so it counts for this much beyond its health.
_FOLLOWER_WORTH = 0.6  # Where only the leader need fall, harm to the others counts for this share.


@inlined
def is_standing(board: Board, unit: int) -> bool:
    return board.units[unit].tile != OFF


@jitable
def unit_at(board: Board, tile: int) -> int:
    if holds(board.occupied, tile):
        for unit in range(UNITS):
            if board.units[unit].tile == tile:
                return unit
    return NONE


@jitable
def units_on(board: Board, tiles: int) -> int:
    """A bit for each unit that stands on one of these tiles."""
    tiles, found, unit = tiles & board.occupied, 0, 0
    while tiles:
        tile = board.units[unit].tile
        if tiles >> tile & 1:
            tiles, found = tiles ^ 1 << tile, found | 1 << unit
        unit += 1
    return found


@jitable
def tiles_of(board: Board, first: int, beyond: int) -> int:
    """Of the units with these numbers."""
    tiles = 0
    for unit in range(first, beyond):
        tile = board.units[unit].tile
        if tile != OFF:
            tiles |= 1 << tile
    return tiles


@inlined
def place(board: Board, unit: int, tile: int) -> None:
    board.occupied = board.occupied & ~only(board.units[unit].tile) | only(tile)
    board.units[unit].tile = tile


@jitable
def move(board: Board, unit: int, tile: int, event: Event) -> None:
    if tile != board.units[unit].tile:
        log(board, event, unit, board.units[unit].tile, tile)
        place(board, unit, tile)


@jitable
def wound(rules: Rules, board: Board, unit: int, amount: int, cause: Cause) -> None:
    """Damage that no shield lessens."""
    victim = board.units[unit]
    lost = min(amount, victim.health)
    victim.health -= lost
    if board.is_logged:
        log(board, Event.HIT, unit, amount, cause.value)
    if unit >= FIRST_FOE:
        is_leader = rules.kinds[victim.kind].leader
        worth = _FOLLOWER_WORTH if rules.has_leader and not is_leader else 1.0
        board.harm += worth * (lost + _KILL_WORTH * (victim.health == 0))
        if is_leader and victim.health == 0:
            board.leader_fell = True
    if victim.health == 0:
        log(board, Event.FELL, unit, victim.tile, 0)
        place(board, unit, OFF)


@jitable
def hurt(rules: Rules, board: Board, unit: int, amount: int, cause: Cause) -> None:
    victim = board.units[unit]
    if amount <= 0 or victim.tile == OFF:
        return
    if amount <= victim.shield:
        log(board, Event.BLOCKED, unit, 0, 0)
    else:
        wound(rules, board, unit, amount - victim.shield, cause)


@jitable
def hurt_by_hazard(rules: Rules, board: Board, unit: int, cause: Cause) -> None:
    amount = rules.hazard if unit >= FIRST_FOE else rules.hazard_to_heroes
    hurt(rules, board, unit, 0 if board.ignores_hazards else amount, cause)


@jitable
def heal(board: Board, unit: int, amount: int) -> None:
    friend = board.units[unit]
    gained = min(amount, friend.most_health - friend.health)
    if gained > 0:
        friend.health += gained
        log(board, Event.HEALED, unit, gained, 0)


@jitable
def is_movable(rules: Rules, board: Board, unit: int) -> bool:
    if not is_standing(board, unit):
        return False
    if unit >= FIRST_FOE:
        return not rules.kinds[board.units[unit].kind].heavy
    return unit < FIRST_DEFENDED


@jitable
def push(rules: Rules, board: Board, unit: int, facing: int, steps: int, spared: int) -> None:
    """A pit takes a foe, and stops a hero. What it runs into is hurt too, unless `spared`."""
    if not (steps and is_movable(rules, board, unit)):
        return
    tile, is_foe = board.units[unit].tile, unit >= FIRST_FOE
    for _ in range(steps):
        ahead = rules.grid.neighbours[tile][facing]
        other, is_pit = unit_at(board, ahead), holds(rules.grid.pits, ahead)
        if ahead == OFF or other != NONE or (is_pit and not is_foe):
            move(board, unit, tile, Event.FORCED)
            if other == NONE or other != spared:
                hurt_by_hazard(rules, board, unit, Cause.COLLISION)
                if other != NONE:
                    hurt_by_hazard(rules, board, other, Cause.COLLISION)
            return
        tile = ahead
        if is_pit and not rules.kinds[board.units[unit].kind].flies:
            break
    move(board, unit, tile, Event.FORCED)
    drop_if_over_pit(rules, board, unit)


@jitable
def drop_if_over_pit(rules: Rules, board: Board, unit: int) -> None:
    foe = board.units[unit]
    is_over_pit = unit >= FIRST_FOE and holds(rules.grid.pits, foe.tile)
    if is_over_pit and not (rules.kinds[foe.kind].flies or board.ignores_hazards):
        wound(rules, board, unit, foe.health, Cause.PIT)


@jitable
def ignite(rules: Rules, board: Board, unit: int, tiles: int) -> None:
    caught = tiles & rules.grid.floor & ~board.fire
    if caught:
        board.fire |= caught
        log(board, Event.IGNITED, unit, caught, 0)


@jitable
def burn(rules: Rules, board: Board) -> None:
    """A fire hurts whatever stands in it, and goes out."""
    if not board.fire & board.occupied:
        return
    for unit in range(UNITS):
        tile = board.units[unit].tile
        is_proof = unit >= FIRST_FOE and rules.kinds[board.units[unit].kind].fireproof
        if holds(board.fire, tile) and not is_proof:
            board.fire &= ~only(tile)
            hurt_by_hazard(rules, board, unit, Cause.FIRE)
