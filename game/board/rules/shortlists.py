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
from game.board.rules.steps import (
    END,
    destination,
    move_step,
    then,
    tile_of,
    use_in,
    use_step,
    uses_in,
)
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
# In `health_worth`. A set-up's uptake falls off over this gap from its finish to the best reply.
_REGRET = 6.0
_LEAST_UPTAKE = 0.1  # So that any set-up that can be finished is proposed.
_MOST_TRIES = 4  # Of the ally's tiles, to find one that leaves the reply open.


@Kernel
def shortlist_replies(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    players: Table[Hypothesis],
    shortlists: Ints,
    uptakes: Floats,
    counts: Ints,
    first: int,
    played: int,
    budget: int,
) -> tuple[int, int]:
    """Fill `shortlists[fight, player, slot]` with each player's best replies.

    The ally is off the board for this, and replies that differ only in their move count as one.
    `uptakes` has the same three axes, and scores how likely the player is to finish each set-up.
    The number of replies played is added to `counts[fight]`.

    It pauses after `budget` replies, and returns the `first` and `played` with which to call it
    again. Nothing else may use the scratch until it has finished.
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
                _file_replies(rules, scratch, shortlists[fight, row], uptakes[fight, row])
                uptakes[fight, row] *= players[number].chance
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
def _file_replies(rules: Rules, scratch: Scratch, lists: Ints, uptakes: Floats) -> None:
    """File each rated reply, the best first, under every set-up that it would have sprung."""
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
                    uptakes[slot] = _LEAST_UPTAKE + math.exp(
                        -regret / (_REGRET * rules.health_worth)
                    )


@Kernel
def propose_set_ups(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    players: Table[Hypothesis],
    shortlists: Ints,
    uptakes: Floats,
    abilities: Ints,
    options: Ints,
) -> None:
    """Fill in `options[fight, way, ability]` for each physical set-up, the most promising first.

    Each is made from the safest tile that leaves its best finish open.
    """
    rules, scratch, imagined = table[0], spare[0], shortlists.shape[1]
    for fight in range(len(boards)):
        board, uptake = boards[fight], uptakes[fight].sum(axis=0)
        if not (is_standing(board, ALLY) and uptake.any()):
            continue
        tiles = _by_safety(rules, board, scratch)
        for column in range(len(abilities)):
            number, way = int(abilities[column]), 0
            for ranked in np.argsort(-uptake, kind="mergesort"):
                slot = int(ranked)
                if not uptake[slot] or way == options.shape[1]:
                    break
                target = slot - GOAD_SLOTS if GOAD_SLOTS <= slot < SNARE_SLOTS else slot
                target = UNITS + slot - SNARE_SLOTS if slot >= SNARE_SLOTS else target
                if slot_of(rules.abilities[number], target) == slot:
                    row = int(uptakes[fight, :, slot].argmax())
                    kit = players[fight * imagined + row].kit
                    finish = shortlists[fight, row, slot, 0]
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
    """The option that makes this set-up from the first of the tiles that lets `finish` spring it.

    Failing that, it is made from the first tile in range. With none in range, the result is NONE.
    """
    number, target = use_in(use)
    bit, first, tries = target - first_target(rules.abilities[number]), NONE, 0
    for tile in tiles:
        found = targets(rules, board, rules.bare[ALLY], ALLY, tile, number)
        if holds(found, bit) and tile != destination(finish) and tries < _MOST_TRIES:
            option = then(move_step(tile), use)
            show(rules, board, option, trial)
            forget_near_misses(trial)
            if attempt(rules, trial, kit, PLAYER, finish) == finish:
                strike_all(rules, trial, kit)
                if trial.sprung:
                    return option
            first, tries = option if first == NONE else first, tries + 1
    return first
