"""Every legal action of a hero: as whole turns, or as the steps that may come next."""

from typing import Annotated

from ai.arrays import Flags, Floats, Ints
from ai.compiling import inlined, jitable
from ai.records import Table
from game.board.rules.acting import is_cut_short, may_move, ready, ready_now, stay, take_steps
from game.board.rules.grid import OFF, TILES, only, take_first
from game.board.rules.heroes import first_target, reach, targets
from game.board.rules.steps import END, first_step, move_step, then, use_step, uses_in
from game.board.rules.structs import MOST_ABILITIES, MOST_FOES, WAIT, Board, Kit, Rules, copy_board
from game.board.rules.units import is_standing

MOST_MOVES = TILES * (1 + MOST_ABILITIES * MOST_FOES)


class Moves:
    """A list of one hero's actions, with what each is worth. When it is full, it takes no more."""

    length: int
    actions: Annotated[Ints, MOST_MOVES]
    worths: Annotated[Floats, MOST_MOVES]
    trials: Annotated[Table[Board], 2]  # On which the first steps of an action are taken.


@jitable
def list_moves(
    rules: Rules, board: Board, kit: Kit, hero: int, tiles: int, abilities: int, moves: Moves
) -> None:
    """List each move to one of these tiles, followed by at most one of these abilities."""
    moves.length = 0
    _add_moves(rules, board, kit, hero, tiles, abilities, END, moves)


@jitable
def list_turns(
    rules: Rules, board: Board, kit: Kit, hero: int, tiles: int, abilities: int, moves: Moves
) -> None:
    """List whole turns, with as many abilities as the hero may use.

    `tiles` are those within reach at first, or none for a hero who never moves. A turn in which the
    hero stays put is listed once, with the stay after its first ability.
    """
    start, first = board.units[hero].tile, moves.trials[0]
    if rules.uses[hero] == 1 or start == OFF:
        list_moves(rules, board, kit, hero, tiles | only(start), abilities, moves)
        return
    list_moves(rules, board, kit, hero, tiles & ~only(start), abilities, moves)
    shorter = moves.length
    _add(moves, stay(board, hero))
    openings = moves.length
    _add_uses(rules, board, kit, hero, start, abilities, END, moves)
    for index in range(openings, moves.length):
        opening = moves.actions[index]
        _taken(rules, board, kit, hero, opening, first)
        here = only(first.units[hero].tile)
        moves.actions[index] = then(opening, stay(first, hero))
        if not is_cut_short(first, hero):
            onward = reach(rules, first, kit, hero) if tiles else here
            _add_moves(rules, first, kit, hero, here, abilities & ~(1 << WAIT), opening, moves)
            _add_moves(rules, first, kit, hero, onward & ~here, abilities, opening, moves)
            if kit.retreats and tiles:
                _add_retreats(rules, kit, hero, abilities, opening, moves)
    for index in range(shorter):
        action = moves.actions[index]
        if uses_in(action):
            _taken(rules, board, kit, hero, action, first)
            if not is_cut_short(first, hero):
                _add_uses(rules, first, kit, hero, first.units[hero].tile, abilities, action, moves)


@jitable
def flag_steps(
    rules: Rules, board: Board, kit: Kit, hero: int, columns: Ints, flags: Flags
) -> None:
    """Set `flags[columns[step]]` for each step that may follow those taken on this board.

    To stay put is offered only where the next ability needs it, so that a turn is written as in
    `list_turns`. Elsewhere it is the same as not moving.
    """
    here, has_moved = board.units[hero].tile, board.walked_from != OFF
    if not is_standing(board, hero) or (is_cut_short(board, hero) and (has_moved or board.uses)):
        return
    tiles = reach(rules, board, kit, hero) if may_move(rules, board, kit, hero) else 0
    if board.uses != rules.uses[hero] - 1:
        tiles &= ~only(here)
    while tiles:
        tile, tiles = take_first(tiles)
        flags[columns[move_step(tile)]] = True
    usable = ready_now(rules, board, kit, hero)
    while usable:
        ability, usable = take_first(usable)
        found = targets(rules, board, kit, hero, here, ability)
        while found:
            bit, found = take_first(found)
            flags[columns[use_step(ability, first_target(rules.abilities[ability]) + bit)]] = True


@jitable
def _add_moves(
    rules: Rules,
    board: Board,
    kit: Kit,
    hero: int,
    tiles: int,
    abilities: int,
    before: int,
    moves: Moves,
) -> None:
    """Add each move with at most one ability after it. `before` has been taken on this board."""
    while tiles:
        tile, tiles = take_first(tiles)
        moved = then(before, move_step(tile))
        if abilities >> WAIT & 1:
            _add(moves, moved)
        stays = tile == board.units[hero].tile
        usable = abilities & ready(rules, board, kit, hero, True, stays)
        _add_targets(rules, board, kit, hero, tile, usable, moved, moves)


@jitable
def _add_uses(
    rules: Rules,
    board: Board,
    kit: Kit,
    hero: int,
    tile: int,
    wanted: int,
    before: int,
    moves: Moves,
) -> None:
    usable = ready_now(rules, board, kit, hero)
    _add_targets(rules, board, kit, hero, tile, wanted & usable, before, moves)


@jitable
def _add_targets(
    rules: Rules,
    board: Board,
    kit: Kit,
    hero: int,
    tile: int,
    usable: int,
    before: int,
    moves: Moves,
) -> None:
    while usable:
        ability, usable = take_first(usable)
        found = targets(rules, board, kit, hero, tile, ability)
        while found:
            bit, found = take_first(found)
            step = use_step(ability, first_target(rules.abilities[ability]) + bit)
            _add(moves, then(before, step))


@jitable
def _add_retreats(
    rules: Rules, kit: Kit, hero: int, abilities: int, opening: int, moves: Moves
) -> None:
    """Both abilities, and then the move. The opening has been taken on the first trial board."""
    first, second, begin = moves.trials[0], moves.trials[1], moves.length
    _add_uses(rules, first, kit, hero, first.units[hero].tile, abilities, opening, moves)
    pairs = moves.actions[begin : moves.length].copy()
    moves.length = begin
    for pair in pairs:
        _taken(rules, first, kit, hero, first_step(pair)[1], second)
        if not is_cut_short(second, hero):
            tiles = reach(rules, second, kit, hero) & ~only(second.units[hero].tile)
            _add_moves(rules, second, kit, hero, tiles, 1 << WAIT, pair, moves)


@jitable
def _taken(rules: Rules, board: Board, kit: Kit, hero: int, steps: int, trial: Board) -> None:
    copy_board(board, trial)
    take_steps(rules, trial, kit, hero, steps)


@inlined
def _add(moves: Moves, action: int) -> None:
    if moves.length < MOST_MOVES:
        moves.actions[moves.length] = action
        moves.length += 1
