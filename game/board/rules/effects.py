"""What the use of an ability does."""

from ai.compiling import jitable
from game.board.rules.attacks import threatened
from game.board.rules.blows import deal, drive, freeze, is_guarding, spring
from game.board.rules.grid import OFF, direction, distance, holds, only, opposite, take_first
from game.board.rules.heroes import tiles_in_range
from game.board.rules.structs import (
    ALLY,
    FIRST_FOE,
    UNITS,
    Ability,
    Aim,
    Board,
    Cause,
    Event,
    Kit,
    Rules,
    log,
)
from game.board.rules.units import (
    drop_if_over_pit,
    heal,
    ignite,
    is_movable,
    is_standing,
    move,
    place,
    set_off_bursts,
    units_on,
    wound,
)
from game.core.rules.engine import NONE

RUN = 3  # Ending a move this far from its start counts as running.


@jitable
def use(rules: Rules, board: Board, kit: Kit, hero: int, number: int, target: int) -> None:
    ability, tile = rules.abilities[number], board.units[hero].tile
    log(board, Event.USED, hero, number, target)
    power = power_of(rules, board, kit, hero) if ability.style == kit.style else 0
    if ability.aim == Aim.SELF or ability.aim == Aim.FRIEND:
        _help(rules, board, ability, target, power)
    elif ability.aim == Aim.TILE:
        if ability.snare:
            lay_snare(board, hero, target - UNITS)
        if ability.fire:
            ignite(rules, board, hero, only(target - UNITS))
    else:
        units = units_on(board, _area(rules, board, kit, ability, tile, target))
        while units:
            foe, units = take_first(units)
            if foe >= FIRST_FOE and is_standing(board, foe):
                _attack(rules, board, kit, ability, hero, foe, power)
        if board.snares & board.occupied:
            _close_snares(rules, board, kit)
        if board.bursting:
            set_off_bursts(rules, board)


@jitable
def power_of(rules: Rules, board: Board, kit: Kit, hero: int) -> int:
    """The power that relics add to an ability of the strong class.

    An ability that comes before the move gets no bonus that depends on it. The bonus for standing
    still goes only to the turn's last ability, so the order in which a stay is written does not
    matter.
    """
    tile, start, power = board.units[hero].tile, board.walked_from, kit.power
    if board.has_stayed and board.uses == rules.uses[hero]:
        power += kit.if_still
    if kit.if_running and start != OFF and distance(start, tile) >= RUN:
        power += kit.if_running
    if kit.if_beside_ally and holds(rules.grid.within[tile][1], board.units[ALLY].tile):
        power += kit.if_beside_ally
    if kit.if_threatened and holds(threatened(rules, board), tile):
        power += kit.if_threatened
    return power


@jitable
def lay_snare(board: Board, hero: int, tile: int) -> None:
    board.snares |= only(tile)
    log(board, Event.SNARED, hero, only(tile), 0)


@jitable
def _close_snares(rules: Rules, board: Board, kit: Kit) -> None:
    """A snare is laid on an empty tile, so a foe that stands on one has been moved there."""
    for foe in range(FIRST_FOE, UNITS):
        tile = board.units[foe].tile
        if holds(board.snares, tile):
            board.snares &= ~only(tile)
            wound(rules, board, foe, board.units[foe].health, Cause.SNARE)
            if not is_standing(board, foe):
                spring(rules, board, kit, foe, tile)


@jitable
def _area(rules: Rules, board: Board, kit: Kit, ability: Ability, tile: int, target: int) -> int:
    there = board.units[target].tile
    if ability.aim == Aim.AROUND:
        return tiles_in_range(rules, kit, ability, tile)
    tiles, facing = only(there), direction(tile, there)
    while ability.pierces and there != OFF:
        there = rules.grid.neighbours[there][facing]
        tiles |= only(there)
    return tiles


@jitable
def _help(rules: Rules, board: Board, ability: Ability, target: int, power: int) -> None:
    friend = board.units[target]
    if ability.heal != NONE:
        heal(rules, board, target, ability.heal + power)
    if ability.thorns != NONE:
        friend.thorns, friend.thorns_style = ability.thorns + power, ability.style
    if ability.shield or ability.thorns != NONE:
        friend.shield += ability.shield
        log(board, Event.SHIELDED, target, 0, 0)


@jitable
def _attack(
    rules: Rules, board: Board, kit: Kit, ability: Ability, hero: int, foe: int, power: int
) -> None:
    unit, source = board.units[foe], board.units[hero].tile
    away, stood = direction(source, unit.tile), unit.tile
    _set_up(board, ability, foe)
    if ability.fire:
        ignite(rules, board, hero, only(unit.tile))
    if ability.damage != NONE and is_guarding(rules, board, foe, source):
        log(board, Event.BLOCKED, foe, 0, 0)
    elif ability.damage != NONE:
        amount = ability.damage + power
        deal(rules, board, kit, source, foe, amount, ability.style, Cause.BLOW)
    if ability.push or ability.pull:
        drive(rules, board, kit, foe, away, ability.push, NONE)
        drive(rules, board, kit, foe, opposite(away), ability.pull, hero)
    if is_standing(board, foe):
        _control(rules, board, ability, hero, foe, away)
    if unit.tile != stood:
        board.landed |= only(unit.tile)


@jitable
def _set_up(board: Board, ability: Ability, foe: int) -> None:
    if ability.marks != NONE:
        board.units[foe].mark = ability.marks
        log(board, Event.MARKED, foe, ability.marks, 0)
    if ability.expose:
        board.exposed |= 1 << foe
        log(board, Event.EXPOSED, foe, 0, 0)
    if ability.goad:
        board.goaded |= 1 << foe
        log(board, Event.GOADED, foe, 0, 0)


@jitable
def _control(rules: Rules, board: Board, ability: Ability, hero: int, foe: int, away: int) -> None:
    """The effects that move, turn or stop a foe, and that hurt nobody by themselves."""
    unit, grid = board.units[foe], rules.grid
    if ability.swap:
        _swap(rules, board, hero, foe)
    if ability.nudge:
        _put(rules, board, foe, grid.neighbours[unit.tile][away], grid.floor & ~board.fire)
    if ability.toss:
        behind = grid.neighbours[board.units[hero].tile][opposite(away)]
        _put(rules, board, foe, behind, grid.floor | grid.pits)
    if ability.turn:
        unit.facing = opposite(unit.facing)
        log(board, Event.TURNED, foe, 0, 0)
    if ability.freeze:
        freeze(rules, board, only(unit.tile))


@jitable
def _put(rules: Rules, board: Board, foe: int, tile: int, allowed: int) -> None:
    if holds(allowed & ~board.occupied, tile) and is_movable(rules, board, foe):
        move(board, foe, tile, Event.FORCED)
        drop_if_over_pit(rules, board, foe)


@jitable
def _swap(rules: Rules, board: Board, hero: int, foe: int) -> None:
    here, there = board.units[hero].tile, board.units[foe].tile
    if here != OFF and is_movable(rules, board, foe) and holds(rules.grid.floor, there):
        log(board, Event.FORCED, foe, there, here)
        place(board, foe, OFF)
        move(board, hero, there, Event.FORCED)
        place(board, foe, here)
