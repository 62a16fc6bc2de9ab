"""The foes' attacks. Each is aimed relative to its foe, so it moves when the foe is moved."""

from ai.compiling import jitable
from game.board.rules.blows import deal
from game.board.rules.grid import (
    EAST,
    OFF,
    WEST,
    direction,
    grown,
    holds,
    lengthened,
    offset,
    only,
    opposite,
    picked,
    take_first,
    widened,
)
from game.board.rules.structs import (
    FIRST_FOE,
    UNITS,
    Board,
    Cause,
    Event,
    Kind,
    Kit,
    Rules,
    Shape,
    log,
)
from game.board.rules.units import (
    burn,
    drop_if_over_pit,
    hurt,
    ignite,
    is_standing,
    move,
    push,
    units_on,
)
from game.board.rules.waves import enter, free_slot
from game.core.rules.engine import NONE

_FRIENDS = (1 << FIRST_FOE) - 1  # A bit for each unit on the player's side.


@jitable
def area_from(rules: Rules, kind: Kind, tile: int, facing: int, span: int, occupied: int) -> int:
    """The tiles that this kind of foe would strike."""
    shape, tiles = kind.shape, 0
    if shape == Shape.SINGLE and span == 1:  # The commonest, and the quickest.
        tiles = only(rules.grid.neighbours[tile][facing])
    elif shape == Shape.LINE or shape == Shape.PIERCE:
        stops = occupied if shape == Shape.LINE else 0
        for _ in range(kind.range):
            tile = rules.grid.neighbours[tile][facing]
            if tile == OFF or tiles & stops:
                break
            tiles |= 1 << tile
    elif shape == Shape.RING:
        tiles = lengthened(widened(only(tile))) & ~only(tile)
    else:
        tiles = only(offset(tile, facing, span))
        if shape == Shape.ARC:
            tiles = lengthened(tiles) if facing in (EAST, WEST) else widened(tiles)
        elif shape == Shape.BLAST:
            tiles = grown(tiles)
    return tiles & (rules.grid.floor | rules.grid.pits)


@jitable
def area_of(rules: Rules, board: Board, foe: int) -> int:
    unit = board.units[foe]
    if unit.tile == OFF or unit.span == 0:
        return 0
    kind = rules.kinds[unit.kind]
    return area_from(rules, kind, unit.tile, unit.facing, unit.span, board.occupied)


@jitable
def threatened(rules: Rules, board: Board) -> int:
    tiles = 0
    for foe in range(FIRST_FOE, UNITS):
        if rules.kinds[board.units[foe].kind].damage:
            tiles |= area_of(rules, board, foe)
    return tiles


@jitable
def strike_all(rules: Rules, board: Board, kit: Kit) -> None:
    """Fires burn, and then the foes attack in the order of their numbers."""
    if board.fire and not board.leader_fell:
        burn(rules, board)
    for foe in range(FIRST_FOE, UNITS):
        unit = board.units[foe]
        if unit.span and unit.tile != OFF and not board.leader_fell:
            _strike(rules, board, kit, foe)


@jitable
def _strike(rules: Rules, board: Board, kit: Kit, foe: int) -> None:
    unit = board.units[foe]
    kind = rules.kinds[unit.kind]
    area = area_from(rules, kind, unit.tile, unit.facing, unit.span, board.occupied)
    if board.is_logged:
        log(board, Event.ATTACKED, foe, area, 0)
    if kind.charge:
        _charge(rules, board, foe, area)
    victims = units_on(board, area) & ~(1 << foe) if area & board.occupied else 0
    friends = victims & _FRIENDS
    while friends:
        friend, friends = take_first(friends)
        if board.units[friend].thorns and unit.tile != OFF:
            _meet_thorns(rules, board, kit, foe, friend)
    if unit.tile == OFF or unit.span == 0:
        return
    while victims:
        other, victims = take_first(victims)
        if unit.tile != OFF and is_standing(board, other):
            _hit(rules, board, foe, other)
    if kind.fire:
        ignite(rules, board, foe, area & ~board.occupied)
    if kind.summon != NONE:
        _summon(rules, board, kind.summon, area)
    unit.span = 0


@jitable
def _meet_thorns(rules: Rules, board: Board, kit: Kit, foe: int, friend: int) -> None:
    """They strike first, so a foe that they kill does no harm."""
    unit = board.units[friend]
    deal(rules, board, kit, unit.tile, foe, unit.thorns, unit.thorns_style, Cause.THORNS)


@jitable
def _hit(rules: Rules, board: Board, foe: int, other: int) -> None:
    unit = board.units[foe]
    kind, tile = rules.kinds[unit.kind], board.units[other].tile
    if other >= FIRST_FOE and board.ignores_friendly_fire:
        return
    times = rules.friendly_fire if other >= FIRST_FOE else 1
    hurt(rules, board, other, kind.damage * times, Cause.ATTACK)
    if kind.push or kind.pull:
        away = direction(unit.tile, tile)
        push(rules, board, other, away, kind.push, NONE)
        push(rules, board, other, opposite(away), kind.pull, foe)


@jitable
def _charge(rules: Rules, board: Board, foe: int, area: int) -> None:
    """It runs up to whatever it hits, or else to the end of its line, or into a pit."""
    unit = board.units[foe]
    tile, flies = unit.tile, rules.kinds[unit.kind].flies
    while flies or not holds(rules.grid.pits, tile):
        ahead = rules.grid.neighbours[tile][unit.facing]
        if not holds(area & ~board.occupied, ahead):
            break
        tile = ahead
    move(board, foe, tile, Event.FORCED)
    drop_if_over_pit(rules, board, foe)


@jitable
def _summon(rules: Rules, board: Board, kind: int, area: int) -> None:
    """On the first free tile of the area, so standing on all of it prevents this."""
    tile, slot = picked(area & rules.grid.floor & ~board.occupied, 0.0), free_slot(board)
    if tile != OFF and slot != NONE:
        health = max(1, round(rules.kinds[kind].health * rules.foe_health))
        enter(board, slot, kind, health, tile)
