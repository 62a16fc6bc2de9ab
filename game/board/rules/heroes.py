"""Where a hero can move, and what they can aim at."""

from ai.compiling import inlined, jitable
from game.board.rules.attacks import area_from
from game.board.rules.grid import FARTHEST, OFF, holds, only, reachable
from game.board.rules.structs import (
    FIRST_DEFENDED,
    FIRST_FOE,
    UNITS,
    Ability,
    Aim,
    Board,
    Kit,
    Rules,
)
from game.board.rules.units import tiles_of


@jitable
def reach(rules: Rules, board: Board, kit: Kit, hero: int) -> int:
    """The tiles on which its move can end. The heroes can pass each other."""
    grid, tile = rules.grid, board.units[hero].tile
    passable = grid.floor & ~tiles_of(board, FIRST_FOE if rules.passable else FIRST_DEFENDED, UNITS)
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
    """A bit for each target of the ability, if the hero stood on that tile.

    The bits stand for units or, for an ability that is aimed at a tile, for tiles.
    """
    ability, found = rules.abilities[number], 0
    if ability.aim == Aim.SELF:
        return 1 << hero
    tiles = tiles_in_range(rules, kit, ability, tile)
    if ability.aim == Aim.TILE:
        others = board.occupied & ~only(board.units[hero].tile)
        return tiles & rules.grid.floor & ~others & ~only(tile)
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
            if ability.goad and _aims_at_a_foe(rules, board, hero, tile, foe):
                continue  # It would work by itself, and leave the player nothing to finish.
            if ability.aim != Aim.LINE or has_line_of_fire(rules, board, hero, tile, there):
                found |= 1 << foe
    return found


@jitable
def _aims_at_a_foe(rules: Rules, board: Board, hero: int, tile: int, foe: int) -> bool:
    """Whether this foe's attack would hit another, once the hero has moved to that tile."""
    unit, occupied = board.units[foe], board.occupied & ~only(board.units[hero].tile) | only(tile)
    if not unit.span:
        return False
    area = area_from(rules, rules.kinds[unit.kind], unit.tile, unit.facing, unit.span, occupied)
    return area & tiles_of(board, FIRST_FOE, UNITS) & ~only(unit.tile) != 0


@inlined
def first_target(ability: Ability) -> int:
    """The target that the lowest bit of its `targets` stands for."""
    return UNITS if ability.aim == Aim.TILE else 0
