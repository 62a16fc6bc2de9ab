"""A hero's turn: a move, and then an ability."""

from ai.compiling import inlined, jitable
from game.board.rules.attacks import threatened
from game.board.rules.blows import deal, freeze, is_guarding
from game.board.rules.grid import (
    FARTHEST,
    OFF,
    direction,
    distance,
    holds,
    only,
    opposite,
    reachable,
    take_first,
)
from game.board.rules.guess import settle_guess
from game.board.rules.structs import (
    ALLY,
    FIRST_DEFENDED,
    FIRST_FOE,
    PLAYER,
    UNITS,
    WAIT,
    Ability,
    Aim,
    Board,
    Cause,
    Event,
    Kit,
    Rules,
    decode,
    encode,
    log,
)
from game.board.rules.units import (
    heal,
    ignite,
    is_movable,
    is_standing,
    move,
    place,
    push,
    tiles_of,
    units_on,
)
from game.core.rules.engine import NONE

RUN = 3  # Ending a move this far from its start counts as running.


@jitable
def reach(rules: Rules, board: Board, kit: Kit, hero: int) -> int:
    """The tiles on which its move can end. The heroes can pass each other."""
    grid, tile = rules.grid, board.units[hero].tile
    passable = grid.floor & ~tiles_of(board, FIRST_DEFENDED, UNITS)
    if kit.flies:
        passable = grid.floor | grid.pits
    tiles = reachable(tile, rules.moves[hero] + kit.move, passable)
    return tiles & grid.floor & ~board.occupied | only(tile)


@inlined
def farthest(kit: Kit, ability: Ability) -> int:
    is_lengthened = ability.style == kit.style and ability.aim != Aim.AROUND
    return ability.range + (kit.range if is_lengthened else 0)


@jitable
def tiles_in_range(rules: Rules, kit: Kit, ability: Ability, tile: int) -> int:
    """The tiles within the ability's range, occupied or not."""
    grid = rules.grid
    tiles = grid.within[tile][min(farthest(kit, ability), FARTHEST)]
    if ability.nearest:
        tiles &= ~grid.within[tile][ability.nearest - 1]
    return tiles & grid.in_line[tile] if ability.aim == Aim.LINE else tiles


@jitable
def has_line_of_fire(rules: Rules, board: Board, hero: int, tile: int, there: int) -> bool:
    """Whether nobody stands between the two tiles, once the hero has moved to the first."""
    others = board.occupied & ~only(board.units[hero].tile)
    return not rules.grid.between[tile][there] & others


@jitable
def targets(rules: Rules, board: Board, kit: Kit, hero: int, tile: int, number: int) -> int:
    """A bit for each unit on which the hero could use this ability from that tile."""
    ability, found = rules.abilities[number], 0
    if not kit.abilities >> number & 1 or (hero == PLAYER and number == board.resting):
        return 0
    if ability.aim == Aim.SELF:
        return 1 << hero
    tiles = tiles_in_range(rules, kit, ability, tile)
    if ability.aim == Aim.FRIEND:
        for friend in range(FIRST_FOE):
            if friend == hero or holds(tiles, board.units[friend].tile):
                found |= 1 << friend
        return found
    for foe in range(FIRST_FOE, UNITS if tiles & board.occupied else 0):
        there = board.units[foe].tile
        if there != OFF and holds(tiles, there):
            if ability.aim == Aim.AROUND:
                return 1 << hero
            if ability.aim != Aim.LINE or has_line_of_fire(rules, board, hero, tile, there):
                found |= 1 << foe
    return found


@jitable
def made_legal(rules: Rules, board: Board, kit: Kit, hero: int, action: int) -> int:
    """An action that cannot be taken is a wait, without a move."""
    tile, ability, target = decode(action)
    is_reached = 0 <= tile < OFF and holds(reach(rules, board, kit, hero), tile)
    if is_reached and targets(rules, board, kit, hero, tile, ability) >> target & 1:
        return action
    start = board.units[hero].tile
    return encode(0 if start == OFF else start, WAIT, hero)  # A fallen hero has no tile.


@jitable
def act(rules: Rules, board: Board, kit: Kit, hero: int, action: int) -> None:
    """Take a legal action."""
    if not is_standing(board, hero):
        return
    tile, number, target = decode(action)
    ability, start = rules.abilities[number], board.units[hero].tile
    is_guessed_at = hero == PLAYER and board.guessed_movement != NONE
    could_reach = reach(rules, board, kit, hero) if is_guessed_at else 0
    move(board, hero, tile, Event.WALKED)
    if kit.shelters:
        for friend in range(ALLY, FIRST_FOE):
            if holds(rules.grid.within[tile][1], board.units[friend].tile):
                board.units[friend].shield += kit.shelters
    if is_guessed_at:
        settle_guess(rules, board, start, could_reach, ability.style)
    if number == WAIT or not is_standing(board, hero) or board.leader_fell:
        return
    log(board, Event.USED, hero, number, target)
    power = power_of(rules, board, kit, hero, start) if ability.style == kit.style else 0
    if ability.aim == Aim.SELF or ability.aim == Aim.FRIEND:
        _help(board, ability, target, power)
        return
    units = units_on(board, _area(rules, board, kit, ability, tile, target))
    while units:
        foe, units = take_first(units)
        if foe >= FIRST_FOE and is_standing(board, foe):
            _attack(rules, board, kit, ability, hero, foe, power)


@jitable
def power_of(rules: Rules, board: Board, kit: Kit, hero: int, start: int) -> int:
    tile, power = board.units[hero].tile, kit.power
    if tile == start:
        power += kit.if_still
    if kit.if_running and distance(start, tile) >= RUN:
        power += kit.if_running
    if kit.if_beside_ally and holds(rules.grid.within[tile][1], board.units[ALLY].tile):
        power += kit.if_beside_ally
    if kit.if_threatened and holds(threatened(rules, board), tile):
        power += kit.if_threatened
    return power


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
def _help(board: Board, ability: Ability, target: int, power: int) -> None:
    friend = board.units[target]
    if ability.heal != NONE:
        heal(board, target, ability.heal + power)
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
    away = direction(source, unit.tile)
    if ability.marks != NONE:
        unit.mark = ability.marks
        log(board, Event.MARKED, foe, ability.marks, 0)
    if ability.fire:
        ignite(rules, board, hero, only(unit.tile))
    if ability.damage != NONE and is_guarding(rules, board, foe, source):
        log(board, Event.BLOCKED, foe, 0, 0)
    elif ability.damage != NONE:
        amount = ability.damage + power
        deal(rules, board, kit, source, foe, amount, ability.style, Cause.BLOW)
    if ability.push or ability.pull:
        push(rules, board, foe, away, ability.push, NONE)
        push(rules, board, foe, opposite(away), ability.pull, hero)
    if not is_standing(board, foe):
        return
    if ability.swap:
        _swap(rules, board, hero, foe)
    if ability.turn:
        unit.facing = opposite(unit.facing)
        log(board, Event.TURNED, foe, 0, 0)
    if ability.freeze:
        freeze(rules, board, only(unit.tile))


@jitable
def _swap(rules: Rules, board: Board, hero: int, foe: int) -> None:
    here, there = board.units[hero].tile, board.units[foe].tile
    if here != OFF and is_movable(rules, board, foe) and holds(rules.grid.floor, there):
        log(board, Event.FORCED, foe, there, here)
        place(board, foe, OFF)
        move(board, hero, there, Event.FORCED)
        place(board, foe, here)
