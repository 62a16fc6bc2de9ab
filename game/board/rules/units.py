"""What can happen to any unit: it is placed, hurt, healed or pushed."""

from ai.compiling import inlined, jitable
from game.board.rules.grid import OFF, holds, only, take_first
from game.board.rules.structs import (
    FIRST_DEFENDED,
    FIRST_FOE,
    KIND_BITS,
    PLAYER,
    UNITS,
    Board,
    Cause,
    Event,
    Rules,
    log,
)
from game.core.rules.engine import NONE

WALL = UNITS  # In place of a unit that is run into.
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
    """The tiles of the units numbered from `first` up to, but not including, `beyond`."""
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
    if unit >= FIRST_FOE:
        kind = rules.kinds[victim.kind]
        if kind.endures and cause != Cause.PIT and cause != Cause.SNARE:
            amount = min(amount, kind.endures - victim.lost)
        if (kind.endures and amount <= 0) or (kind.veiled and cause != Cause.REBOUND):
            log(board, Event.BLOCKED, unit, 0, 0)
            return
        victim.lost += amount
    lost = min(amount, victim.health)
    victim.health -= lost
    if board.is_logged:
        log(board, Event.HIT, unit, amount, cause.value)
    if unit >= FIRST_FOE:
        worth = _FOLLOWER_WORTH if rules.has_leader else 1.0
        worth = rules.leader_worth if rules.kinds[victim.kind].leader else worth
        board.harm += worth * (lost + _KILL_WORTH * (victim.health == 0))
        if victim.health == 0:
            _defeat(rules, board, unit, cause)
        return
    if victim.health == 0:
        _fall(board, unit)
    if rules.shared and unit >= FIRST_DEFENDED:
        _share_health(board, unit)


@jitable
def _defeat(rules: Rules, board: Board, foe: int, cause: Cause) -> None:
    """A foe has no health left. It falls, or else it takes its next form."""
    unit = board.units[foe]
    kind, is_gone = rules.kinds[unit.kind], cause == Cause.PIT or cause == Cause.SNARE
    if kind.becomes != NONE and not is_gone:
        unit.health = unit.most_health = health_of(rules, kind.becomes)
        unit.kind, unit.span, unit.shield = kind.becomes, 0, 0
        unit.lost = rules.kinds[unit.kind].endures
        log(board, Event.CHANGED, foe, unit.tile, unit.kind + (unit.health << KIND_BITS))
        return
    if kind.bursts and cause != Cause.PIT:
        board.bursting |= only(unit.tile)
    if kind.leader:
        board.leader_fell = True
    _fall(board, foe)
    if rules.objective_causes >> cause.value & rules.objective_kinds >> unit.kind & 1:
        count_for_objective(rules, board, foe)


@jitable
def _fall(board: Board, unit: int) -> None:
    log(board, Event.FELL, unit, board.units[unit].tile, 0)
    place(board, unit, OFF)


@jitable
def _share_health(board: Board, unit: int) -> None:
    for other in range(FIRST_DEFENDED, FIRST_FOE):
        if is_standing(board, other):
            board.units[other].health = board.units[unit].health
            if board.units[other].health == 0:
                _fall(board, other)


@jitable
def health_of(rules: Rules, kind: int) -> int:
    """The health of a foe of this kind that is summoned, or that takes this form."""
    return max(1, min(rules.most_health, round(rules.kinds[kind].health * rules.foe_health)))


@jitable
def count_for_objective(rules: Rules, board: Board, unit: int) -> None:
    if board.progress < rules.objective_count:
        board.progress += 1
        log(board, Event.SCORED, unit, board.progress, 0)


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
    to_foes = rules.collision if cause == Cause.COLLISION else rules.hazard
    amount = to_foes if unit >= FIRST_FOE else rules.hazard_to_heroes
    hurt(rules, board, unit, 0 if board.ignores_hazards else amount, cause)


@jitable
def heal(rules: Rules, board: Board, unit: int, amount: int) -> None:
    friend = board.units[unit]
    gained = min(amount, friend.most_health - friend.health)
    if gained > 0:
        friend.health += gained
        log(board, Event.HEALED, unit, gained, 0)
        if rules.shared and unit >= FIRST_DEFENDED:
            _share_health(board, unit)


@jitable
def is_movable(rules: Rules, board: Board, unit: int) -> bool:
    if not is_standing(board, unit):
        return False
    if unit >= FIRST_FOE:
        return not rules.kinds[board.units[unit].kind].heavy
    return unit < FIRST_DEFENDED


@jitable
def push(rules: Rules, board: Board, unit: int, facing: int, steps: int, spared: int) -> int:
    """Push a unit some steps. Returns the unit that it collided with, or WALL, or else NONE.

    A foe falls into a pit, and a hero collides with its edge. A collision hurts both units, unless
    the other one is `spared`, and then it hurts neither.
    """
    if not (steps and is_movable(rules, board, unit)):
        return NONE
    tile, is_foe = board.units[unit].tile, unit >= FIRST_FOE
    for _ in range(steps):
        ahead = rules.grid.neighbours[tile][facing]
        other, is_pit = unit_at(board, ahead), holds(rules.grid.pits, ahead)
        if ahead == OFF or other != NONE or (is_pit and not is_foe):
            move(board, unit, tile, Event.FORCED)
            if other != NONE and other == spared:
                return NONE
            hurt_by_hazard(rules, board, unit, Cause.COLLISION)
            if other == NONE:
                return WALL
            hurt_by_hazard(rules, board, other, Cause.COLLISION)
            return other
        tile = ahead
        if is_pit and not rules.kinds[board.units[unit].kind].flies:
            break
    move(board, unit, tile, Event.FORCED)
    drop_if_over_pit(rules, board, unit)
    return NONE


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


@jitable
def set_off_bursts(rules: Rules, board: Board) -> None:
    """Each hurts whatever stands beside it, which may set off more."""
    while board.bursting:
        tile, board.bursting = take_first(board.bursting)
        log(board, Event.BURST, PLAYER, rules.grid.within[tile][1], 0)
        victims = units_on(board, rules.grid.within[tile][1])
        while victims:
            unit, victims = take_first(victims)
            hurt_by_hazard(rules, board, unit, Cause.EXPLOSION)
