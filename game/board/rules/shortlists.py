"""The replies that the ally tries each option against, and the physical set-ups that it tries.

Such a set-up pays only after one particular move, which may be a poor one without it. So each reply
is played once with no set-up, and is filed under those that it would have sprung.
"""

import math

import numpy as np

from ai.arrays import Floats, Ints
from ai.compiling import Kernel, jitable
from ai.records import Table
from game.board.rules.acting import attempt
from game.board.rules.attacks import strike_all
from game.board.rules.grid import OFF, holds, take_first
from game.board.rules.heroes import first_target, reach, targets
from game.board.rules.listing import list_moves
from game.board.rules.lookahead import (
    ANY_OPTION,
    GOAD_SLOTS,
    SLOTS,
    SNARE_SLOTS,
    Hypothesis,
    Scratch,
    list_all_replies,
    rate_listed,
    rough_worth,
    slot_of,
    take_best,
)
from game.board.rules.steps import END, decode, move_step, then, tile_of, use_in, use_step, uses_in
from game.board.rules.structs import (
    ALLY,
    PLAYER,
    UNITS,
    WAIT,
    Board,
    Kit,
    Rules,
    copy_board,
    forget_near_misses,
)
from game.board.rules.turn import show
from game.board.rules.units import is_standing, place
from game.core.rules.engine import NONE

_REPEATED = 1000.0  # Points off a reply whose abilities and targets are on the shortlist already.
_REGRET = 6.0  # In `health_worth`. A reply this far below the best has 1/e of its promise.
_MOST_TRIES = 4  # Of the ally's tiles, to find one that leaves the reply open.


@Kernel
def shortlist_replies(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    players: Table[Hypothesis],
    shortlists: Ints,
    promises: Floats,
    counts: Ints,
    first: int,
    played: int,
    budget: int,
) -> tuple[int, int]:
    """Fill `shortlists[fight, player, slot]` with their best moves, each use of abilities once.

    The ally is off the board. `promises` has the same three axes, and says how likely each set-up
    is to be taken. `counts[fight]` gains the moves played.

    It pauses after `budget` moves, and returns the `first` player and the moves `played` of theirs
    with which to go on. Nothing else may use the scratch until then.
    """
    rules, scratch = table[0], spare[0]
    moves, imagined = scratch.moves, shortlists.shape[1]
    for number in range(first, len(players)):
        if players[number].chance:
            fight, row = number // imagined, number % imagined
            if not played:
                copy_board(boards[fight], scratch.moved)
                place(scratch.moved, ALLY, OFF)
                list_all_replies(rules, scratch, players[number])
            beyond = min(moves.length, played + budget)
            rate_listed(rules, scratch, players[number], played, beyond)
            if beyond < moves.length:
                return number, beyond
            budget, played = budget - (beyond - played), 0
            counts[fight] += moves.length
            if shortlists.shape[2] > 1:
                _file_replies(rules, scratch, shortlists[fight, row], promises[fight, row])
                promises[fight, row] *= players[number].chance
            _take_shortlist(scratch, shortlists[fight, row, ANY_OPTION])
    return len(players), 0


@jitable
def _take_shortlist(scratch: Scratch, shortlist: Ints) -> None:
    moves = scratch.moves
    for rank in range(min(moves.length, len(shortlist))):
        shortlist[rank] = best = take_best(moves)
        uses = uses_in(best)
        for index in range(moves.length):
            if scratch.uses[index] == uses:
                moves.worths[index] -= _REPEATED


@jitable
def _file_replies(rules: Rules, scratch: Scratch, lists: Ints, promises: Floats) -> None:
    moves, width = scratch.moves, lists.shape[1]
    order = np.argsort(-np.asarray(moves.worths[: moves.length]), kind="mergesort")
    filled, uses = [0] * SLOTS, [END] * (SLOTS * width)
    for index in order:
        tiles, foes = scratch.landed[index], scratch.foes[index]
        while tiles or foes:
            if tiles:
                slot, tiles = take_first(tiles)
                slot += SNARE_SLOTS
            else:
                slot, foes = take_first(foes)
            count, first = filled[slot], slot * width
            if count < width and scratch.uses[index] not in uses[first : first + count]:
                lists[slot, count], uses[first + count] = moves.actions[index], scratch.uses[index]
                filled[slot] += 1
                if count == 0:
                    regret = moves.worths[order[0]] - moves.worths[index]
                    promises[slot] = 0.1 + math.exp(-regret / (_REGRET * rules.health_worth))


@Kernel
def propose_set_ups(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    players: Table[Hypothesis],
    shortlists: Ints,
    promises: Floats,
    abilities: Ints,
    options: Ints,
) -> None:
    """Fill in `options[fight, way, ability]` for each physical set-up, the most promising first.

    Each is made from the safest tile that leaves its best finish open.
    """
    rules, scratch, imagined = table[0], spare[0], shortlists.shape[1]
    for fight in range(len(boards)):
        board, promised = boards[fight], promises[fight].sum(axis=0)
        if not (is_standing(board, ALLY) and promised.any()):
            continue
        tiles = _by_safety(rules, board, scratch)
        for column in range(len(abilities)):
            number, way = int(abilities[column]), 0
            for ranked in np.argsort(-promised, kind="mergesort"):
                slot = int(ranked)
                if not promised[slot] or way == options.shape[1]:
                    break
                target = slot - GOAD_SLOTS if GOAD_SLOTS <= slot < SNARE_SLOTS else slot
                target = UNITS + slot - SNARE_SLOTS if slot >= SNARE_SLOTS else target
                if slot_of(rules.abilities[number], target) == slot:
                    row = int(promises[fight, :, slot].argmax())
                    kit, finish = (
                        players[fight * imagined + row].kit,
                        shortlists[fight, row, slot, 0],
                    )
                    use = use_step(number, target)
                    option = _placed(rules, board, tiles, use, kit, int(finish), scratch.trial)
                    options[fight, way, column] = option
                    way += option != NONE


@jitable
def _by_safety(rules: Rules, board: Board, scratch: Scratch) -> list[int]:
    """The tiles that the ally can reach, in the rough order of its options."""
    kit, moves = rules.bare[ALLY], scratch.moves
    list_moves(rules, board, kit, ALLY, reach(rules, board, kit, ALLY), 1 << WAIT, moves)
    for index in range(moves.length):
        moves.worths[index] = rough_worth(rules, board, moves.actions[index], scratch.trial)
    return [tile_of(take_best(moves)) for _ in range(moves.length)]


@jitable
def _placed(
    rules: Rules, board: Board, tiles: list[int], use: int, kit: Kit, finish: int, trial: Board
) -> int:
    """The option, or NONE if the target is out of the ally's reach."""
    number, target = use_in(use)
    bit, first, tries = target - first_target(rules.abilities[number]), NONE, 0
    for tile in tiles:
        found = targets(rules, board, rules.bare[ALLY], ALLY, tile, number)
        if holds(found, bit) and tile != decode(finish)[0] and tries < _MOST_TRIES:
            option = then(move_step(tile), use)
            show(rules, board, option, trial)
            forget_near_misses(trial)
            if attempt(rules, trial, kit, PLAYER, finish) == finish:
                strike_all(rules, trial, kit)
                if trial.sprung:
                    return option
            first, tries = option if first == NONE else first, tries + 1
    return first
