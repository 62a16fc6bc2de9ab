"""A hero's turn, step by step. The window, the bots and the environment all go by these rules.

There is one move, and it comes before the turn's last ability. Staying put counts as that move.
"""

from ai.compiling import inlined, jitable
from game.board.rules.effects import lay_snare, use
from game.board.rules.grid import OFF, TILES, holds, only
from game.board.rules.guess import PARRY, RIVAL, movement, settle_guess
from game.board.rules.heroes import first_target, reach, targets
from game.board.rules.steps import (
    END,
    first_step,
    is_move,
    move_step,
    then,
    tile_of,
    use_in,
    uses_in,
)
from game.board.rules.structs import ALLY, FIRST_FOE, PLAYER, WAIT, Board, Cause, Event, Kit, Rules
from game.board.rules.units import count_for_objective, is_standing, move, wound
from game.core.rules.engine import NONE


@jitable
def may_move(rules: Rules, board: Board, kit: Kit, hero: int) -> bool:
    return board.walked_from == OFF and (board.uses < rules.uses[hero] or kit.retreats != 0)


@jitable
def ready(rules: Rules, board: Board, kit: Kit, hero: int, has_moved: bool, stays: bool) -> int:
    """A bit for each ability that may be the next step, before the move or after it."""
    left = rules.uses[hero] - board.uses
    if left < (1 if has_moved or kit.retreats else 2):
        return 0
    spent = 0 if kit.repeats and stays else board.used
    if hero == PLAYER:
        can_pay = board.units[PLAYER].health > 1 or is_free(rules, kit, stays, board.uses + 1)
        spent |= board.resting | (0 if can_pay else rules.draining)
    return kit.abilities & ~(1 << WAIT) & ~spent


@inlined
def ready_now(rules: Rules, board: Board, kit: Kit, hero: int) -> int:
    """A bit for each ability that may follow the steps which have been taken on this board."""
    return ready(rules, board, kit, hero, board.walked_from != OFF, board.has_stayed != 0)


@inlined
def is_free(rules: Rules, kit: Kit, stays: bool, nth: int) -> bool:
    """Whether the player's `nth` ability of the turn costs no health, whichever it is."""
    return kit.repeats != 0 and stays and nth == rules.uses[PLAYER]


@jitable
def is_legal(rules: Rules, board: Board, kit: Kit, hero: int, step: int) -> bool:
    if is_move(step):
        tiles = reach(rules, board, kit, hero) if may_move(rules, board, kit, hero) else 0
        return step != END and holds(tiles, tile_of(step))
    number, target = use_in(step)
    abilities = ready_now(rules, board, kit, hero)
    if not abilities >> number & 1 or not is_standing(board, hero):
        return False
    bit = target - first_target(rules.abilities[number])
    found = targets(rules, board, kit, hero, board.units[hero].tile, number)
    return 0 <= bit < TILES and holds(found, bit)


@inlined
def is_cut_short(board: Board, hero: int) -> bool:
    """Whether the turn's later steps do nothing."""
    return not is_standing(board, hero) or board.leader_fell != 0


@jitable
def take_step(rules: Rules, board: Board, kit: Kit, hero: int, step: int) -> None:
    """Take one step, which must be legal."""
    if is_move(step):
        if not is_cut_short(board, hero):
            _walk(rules, board, kit, hero, tile_of(step))
        return
    number, target = use_in(step)
    board.used, board.uses = board.used | 1 << number, board.uses + 1
    if board.parried_style != NONE and rules.abilities[number].style == board.parried_style:
        board.units[RIVAL].shield = PARRY
    if not is_cut_short(board, hero):
        use(rules, board, kit, hero, number, target)
        if hero == PLAYER and rules.draining >> number & 1:
            _drain(rules, board, kit)
        if board.treasures and hero == PLAYER:
            _collect(rules, board)


@jitable
def _drain(rules: Rules, board: Board, kit: Kit) -> None:
    """Make the player pay 1 health for an ability.

    It never takes their last point, which may be all that the ability's own burst has left them.
    """
    is_spared = is_free(rules, kit, board.has_stayed != 0, board.uses)
    if board.units[PLAYER].health > 1 and not is_spared:
        wound(rules, board, PLAYER, 1, Cause.DRAIN)


@jitable
def take_steps(rules: Rules, board: Board, kit: Kit, hero: int, steps: int) -> None:
    while steps:
        step, steps = first_step(steps)
        take_step(rules, board, kit, hero, step)


@jitable
def act(rules: Rules, board: Board, kit: Kit, hero: int, action: int) -> None:
    """Take a legal action."""
    take_steps(rules, board, kit, hero, action)
    end_steps(board)


@jitable
def attempt(rules: Rules, board: Board, kit: Kit, hero: int, action: int) -> int:
    """Take the action's steps until one is illegal, and return those that were taken.

    If none of them was a move, the hero stays put, and that step is added.
    """
    taken, has_moved, start = END, False, board.units[hero].tile
    while action > 0 and start != OFF:
        step, action = first_step(action)
        if not (is_legal(rules, board, kit, hero, step) or (taken and is_cut_short(board, hero))):
            break
        take_step(rules, board, kit, hero, step)
        taken, has_moved = then(taken, step), has_moved or is_move(step)
    if not has_moved:
        step = stay(board, hero)
        take_step(rules, board, kit, hero, step)
        taken = then(taken, step)
    end_steps(board)
    return taken


@jitable
def completed(rules: Rules, trial: Board, kit: Kit, hero: int, steps: int) -> int:
    """These legal steps as a whole turn. If none is a move, a stay is put after the first.

    `trial` is a copy of the board before any of them, and is changed.
    """
    if uses_in(steps) != steps:
        return steps
    first, second = first_step(steps)
    take_steps(rules, trial, kit, hero, first)
    return then(then(first, stay(trial, hero)), second)


@inlined
def stay(board: Board, hero: int) -> int:
    """The move that goes nowhere. A fallen hero has no tile, so their move names tile 0."""
    return move_step(board.units[hero].tile if is_standing(board, hero) else 0)


@inlined
def end_steps(board: Board) -> None:
    board.walked_from, board.has_stayed, board.used, board.uses = OFF, False, 0, 0
    board.parried_style = NONE


@jitable
def _walk(rules: Rules, board: Board, kit: Kit, hero: int, tile: int) -> None:
    start, is_guessed_at = board.units[hero].tile, hero == PLAYER and board.guessed_movement != NONE
    could_reach = reach(rules, board, kit, hero) if is_guessed_at and board.is_logged else 0
    board.walked_from, board.has_stayed = start, tile == start
    if hero == PLAYER and rules.has_leader:
        board.made = movement(board, start, tile)
    move(board, hero, tile, Event.WALKED)
    if kit.traps and tile != start:
        lay_snare(board, hero, start)
    if kit.shelters:
        for friend in range(ALLY, FIRST_FOE):
            if holds(rules.grid.within[tile][1], board.units[friend].tile):
                board.units[friend].shield += kit.shelters
    if board.treasures and hero == PLAYER:
        _collect(rules, board)
    if is_guessed_at:
        settle_guess(rules, board, start, could_reach)


@jitable
def _collect(rules: Rules, board: Board) -> None:
    if holds(board.treasures, board.units[PLAYER].tile):
        board.treasures &= ~only(board.units[PLAYER].tile)
        count_for_objective(rules, board, PLAYER)
