"""The foes' attacks. Each is aimed relative to its foe, so it moves when the foe is moved."""

from ai.compiling import inlined, jitable
from game.board.rules.blows import deal, spring
from game.board.rules.goals import pursue_goal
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
    FIRST_DEFENDED,
    FIRST_FOE,
    PLAYER,
    UNITS,
    Board,
    Cause,
    Event,
    Goal,
    Kind,
    Kit,
    Rules,
    Shape,
    log,
)
from game.board.rules.units import (
    burn,
    drop_if_over_pit,
    health_of,
    hurt,
    ignite,
    is_standing,
    move,
    push,
    set_off_bursts,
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
    """Fires burn, and the foes attack: any that is goaded, and then the rest by their numbers."""
    if board.fire and not board.leader_fell:
        burn(rules, board)
        set_off_bursts(rules, board)
    goaded = board.goaded
    while goaded:
        foe, goaded = take_first(goaded)
        if board.units[foe].span and is_standing(board, foe) and not board.leader_fell:
            _strike(rules, board, kit, foe)
    for foe in range(FIRST_FOE, UNITS):
        unit = board.units[foe]
        if unit.span and unit.tile != OFF and not board.leader_fell:
            _strike(rules, board, kit, foe)
    if rules.goal != Goal.CLEAR:
        pursue_goal(rules, board)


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
        _meet_thorns(rules, board, kit, foe, friend)
    if unit.tile != OFF and unit.span:
        unit.span = 0
        while victims:
            other, victims = take_first(victims)
            if unit.tile != OFF and is_standing(board, other):
                _hit(rules, board, kit, foe, other)
        if kind.fire:
            ignite(rules, board, foe, area & ~board.occupied)
        if kind.summon != NONE:
            _summon(rules, board, kind.summon, area)
    if board.bursting:
        set_off_bursts(rules, board)


@inlined
def _meet_thorns(rules: Rules, board: Board, kit: Kit, foe: int, friend: int) -> None:
    """Thorns hurt the foe before it strikes, so a foe that they kill does no harm."""
    unit = board.units[friend]
    thorns = unit.thorns + (kit.spites if friend == PLAYER else 0)
    if thorns and is_standing(board, foe):
        style = unit.thorns_style if unit.thorns else NONE
        deal(rules, board, kit, unit.tile, foe, thorns, style, Cause.THORNS)


@jitable
def _hit(rules: Rules, board: Board, kit: Kit, foe: int, other: int) -> None:
    unit, victim = board.units[foe], board.units[other]
    kind, tile = rules.kinds[unit.kind], victim.tile
    if other >= FIRST_FOE:
        board.clashed |= 1 << foe
        amount = kind.damage * rules.friendly_fire
        if board.goaded >> foe & 1:
            hurt(rules, board, other, amount + rules.goading, Cause.GOAD)
            if victim.tile == OFF:
                spring(rules, board, kit, other, tile)
        elif board.ignores_friendly_fire:
            return
        else:
            hurt(rules, board, other, amount, Cause.ATTACK)
    elif other >= FIRST_DEFENDED and board.absorbed < kit.absorbs and kind.damage > victim.shield:
        board.absorbed += 1
        log(board, Event.BLOCKED, other, 0, 0)
    else:
        hurt(rules, board, other, kind.damage, Cause.ATTACK)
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
    """Summon on the area's first free tile. If all of it is occupied, nothing comes."""
    tile, slot = picked(area & rules.grid.floor & ~board.occupied, 0.0), free_slot(board)
    if tile != OFF and slot != NONE:
        enter(board, slot, kind, health_of(rules, kind), tile)
