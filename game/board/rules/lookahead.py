"""The ally's simulations. Each plays a turn by the real rules, on a copy of the board.

Only boards and imagined players go in, so nothing here can depend on what the real player carries.
An imagined player rates their moves as a bot does, and picks among them by a softmax.
"""

import math
from typing import Any

from ai.arrays import Flags, Floats, Ints
from ai.compiling import Kernel, inlined, jitable
from ai.records import Table
from game.board.rules.afterstates import without_player
from game.board.rules.attacks import strike_all
from game.board.rules.bots import Bot, Moves, list_moves, overlook, rate_moves
from game.board.rules.features import add_features
from game.board.rules.grid import OFF, count_of, holds, only, steps_to
from game.board.rules.heroes import act, made_legal, reach, targets
from game.board.rules.potential import potential
from game.board.rules.structs import (
    ALLY,
    FIRST_FOE,
    PLAYER,
    UNITS,
    WAIT,
    Board,
    Kit,
    Rules,
    copy_board,
    decode,
    encode,
    use_of,
)
from game.board.rules.turn import is_decided, is_won, show, starting_health
from game.board.rules.units import is_standing, place, tiles_of
from game.board.rules.waves import hold_back
from game.core.rules.engine import NONE

_NEAR = 3  # Steps. Of options that do the same, those with more foes this near are tried first,
_FOE_NEAR, _STEP = 0.01, 0.0002  # and then those nearer to a foe.
_STRAY_MARK = 0.5  # Points off a set-up for a weak class, so that it never wins a tie.
_REPEATED = 1000.0  # Points off a reply whose ability and target are on the shortlist already.


class Hypothesis:
    """A player that the ally imagines."""

    kit: Kit
    bot: Bot
    chance: float


class Scratch:
    moved: Board  # When the ally has acted.
    seen: Board  # The same, without what the player overlooks.
    trial: Board
    moves: Moves


@inlined
def temperature(noise: Any) -> Any:
    """That of the softmax which best imitates a bot with this much noise."""
    return 0.2 * noise + 0.003


@Kernel
def list_options(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    playing: Flags,
    abilities: Ints,
    options: Ints,
) -> None:
    """Fill `options[fight, way, ability]` with the ways of using each ability, the best first.

    This rough order goes by the strikes that would follow, with the player out of the way.
    """
    rules, trial, moves = table[0], spare[0].trial, spare[0].moves
    kit = rules.bare[ALLY]
    for fight in range(len(boards)):
        board = boards[fight]
        if playing[fight] and not is_standing(board, ALLY):
            options[fight, 0, 0] = encode(0, WAIT, ALLY)
        elif playing[fight]:
            tiles = reach(rules, board, kit, ALLY)
            for column in range(len(abilities)):
                list_moves(rules, board, kit, ALLY, tiles, 1 << int(abilities[column]), moves)
                for index in range(moves.length):
                    moves.worths[index] = _rough_worth(rules, board, moves.actions[index], trial)
                for way in range(min(moves.length, options.shape[1])):
                    options[fight, way, column] = _take_best(moves)


@jitable
def _rough_worth(rules: Rules, board: Board, option: int, trial: Board) -> float:
    tile, foes = decode(option)[0], tiles_of(board, FIRST_FOE, UNITS) | only(board.arrival)
    worth = without_player(rules, board, option, trial)
    if foes:
        worth += _FOE_NEAR * count_of(foes & rules.grid.within[tile][_NEAR])
        worth -= _STEP * steps_to(rules.grid, tile, foes)
    return worth


@Kernel
def shortlist_replies(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    players: Table[Hypothesis],
    shortlists: Ints,
    counts: Ints,
) -> None:
    """Fill `shortlists[fight, player]` with their best moves, each ability and target once.

    The ally is taken off the board for this. `counts[fight]` gains the number that were played.
    """
    rules, scratch = table[0], spare[0]
    moves, imagined = scratch.moves, shortlists.shape[1]
    for number in range(len(players)):
        if players[number].chance:
            fight = number // imagined
            shortlist = shortlists[fight, number % imagined]
            copy_board(boards[fight], scratch.moved)
            place(scratch.moved, ALLY, OFF)
            _rate_replies(rules, scratch, players[number], shortlist[:0])
            counts[fight] += moves.length
            for rank in range(min(moves.length, len(shortlist))):
                shortlist[rank] = best = _take_best(moves)
                for index in range(moves.length):
                    if use_of(moves.actions[index]) == use_of(best):
                        moves.worths[index] -= _REPEATED


@Kernel
def expect(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    players: Table[Hypothesis],
    shortlists: Ints,
    samples: int,
    options: Ints,
    gains: Floats,
    features: Floats,
) -> None:
    """For each of `options[fight]`: the turn's expected reward, and the features of its end.

    Each player chooses from their shortlist, or from all their moves if that is empty.
    """
    rules, scratch, imagined = table[0], spare[0], shortlists.shape[1]
    for fight in range(len(boards)):
        for index in range(options.shape[1]):
            if options[fight, index] == NONE:
                continue
            show(rules, boards[fight], int(options[fight, index]), scratch.moved)
            gain, row = -potential(rules, boards[fight]), features[fight, index]
            marks = rules.abilities[decode(int(options[fight, index]))[1]].marks
            for number in range(imagined):
                player = players[fight * imagined + number]
                if player.chance:
                    _rate_replies(rules, scratch, player, shortlists[fight, number])
                    gain += _play_likely_replies(rules, scratch, player, samples, row)
                    gain -= _STRAY_MARK * player.chance * (marks not in (NONE, player.kit.style))
            gains[fight, index] = gain


@Kernel
def rate_replies(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    option: int,
    players: Table[Hypothesis],
    replies: Ints,
    worths: Floats,
) -> int:
    """List the replies of players who have one kit, with `worths[player]`. Returns how many."""
    rules, scratch = table[0], spare[0]
    show(rules, boards[0], option, scratch.moved)
    for number in range(len(players)):
        _rate_replies(rules, scratch, players[number], replies[:0])
        for index in range(scratch.moves.length):
            replies[index] = scratch.moves.actions[index]
            worths[number, index] = scratch.moves.worths[index]
    return scratch.moves.length


@Kernel
def explain(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    option: int,
    reply: int,
    events: Ints,
    kits: Table[Kit],
    fits: Flags,
    agreements: Ints,
) -> None:
    """Clear the flag of each kit with which the reply would not have caused just these events.

    Until then, its `agreements` count the checks that it passes: of the player's health, of the
    reply being legal, and of each event.
    """
    rules, moved, trial = table[0], spare[0].moved, spare[0].trial
    show(rules, boards[0], option, moved)
    trial.is_logged = True
    for number in range(len(kits)):
        kit, may_fit = kits[number], fits[number]
        fits[number] = False
        if not (may_fit and _suits_health(rules, moved, kit)):
            continue
        agreements[number] += 1
        if made_legal(rules, moved, kit, PLAYER, reply) == reply:
            copy_board(moved, trial)
            act(rules, trial, kit, PLAYER, reply)
            strike_all(rules, trial, kit)
            alike = _events_alike(trial, events)
            agreements[number] += 1 + alike
            fits[number] = alike == len(events) == trial.event_count
    trial.is_logged = False


@Kernel
def losses(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    option: int,
    reply: int,
    kits: Table[Kit],
    lost: Ints,
) -> bool:
    """Fill in the health that each unit loses on the turn. Returns whether the fight is won.

    The reply need not suit this option: an ally that is in the way stands aside, and an ability
    with no such target goes unused.
    """
    rules, trial, kit = table[0], spare[0].trial, kits[0]
    show(rules, boards[0], option, trial)
    tile, ability, target = decode(reply)
    if trial.units[ALLY].tile == tile:
        place(trial, ALLY, OFF)
    if not targets(rules, trial, kit, PLAYER, tile, ability) >> target & 1:
        reply = encode(tile, WAIT, PLAYER)
    _play_reply(rules, trial, kit, reply)
    for unit in range(UNITS):
        lost[unit] = max(0, boards[0].units[unit].health - trial.units[unit].health)
    return is_won(trial)


@jitable
def _play_reply(rules: Rules, board: Board, kit: Kit, reply: int) -> None:
    """The rest of the turn, as far as it does not depend on the dice."""
    act(rules, board, kit, PLAYER, reply)
    strike_all(rules, board, kit)
    if not is_decided(board):
        hold_back(rules, board)
    board.turn += 1


@jitable
def _suits_health(rules: Rules, board: Board, kit: Kit) -> bool:
    """Whether both are above the usual, or below, or neither. The amount changes no move."""
    shown, imagined = board.units[PLAYER].most_health, starting_health(rules, kit)
    usual = rules.healths[PLAYER]
    return bool((shown > usual) == (imagined > usual) and (shown < usual) == (imagined < usual))


@jitable
def _events_alike(board: Board, events: Ints) -> int:
    """How many of these the board's log starts with."""
    for row in range(min(board.event_count, len(events))):
        for column in range(events.shape[1]):
            if board.events[row][column] != events[row, column]:
                return row
    return min(board.event_count, len(events))


@jitable
def _rate_replies(rules: Rules, scratch: Scratch, player: Hypothesis, shortlist: Ints) -> None:
    """To the `moved` board: those of the shortlist that are legal, or failing that all of them."""
    kit, bot, seen, moves = player.kit, player.bot, scratch.seen, scratch.moves
    copy_board(scratch.moved, seen)
    overlook(seen, bot, bot.dodges > 0)
    tiles, moves.length = reach(rules, seen, kit, PLAYER), 0
    for index in range(len(shortlist)):
        reply = int(shortlist[index])
        tile, ability, target = decode(reply)
        is_reached = reply != NONE and holds(tiles, tile)
        if is_reached and targets(rules, seen, kit, PLAYER, tile, ability) >> target & 1:
            moves.actions[moves.length] = reply
            moves.length += 1
    if not moves.length:
        list_moves(rules, seen, kit, PLAYER, tiles, kit.abilities, moves)
    if not moves.length:  # The player has fallen.
        moves.actions[0], moves.length = encode(0, WAIT, PLAYER), 1
    rate_moves(rules, seen, kit, bot, bot.style, scratch.trial, moves)


@jitable
def _play_likely_replies(
    rules: Rules, scratch: Scratch, player: Hypothesis, samples: int, row: Floats
) -> float:
    """Returns this player's part of the expected potential, and adds theirs of the features.

    The samples are evenly spaced quantiles of the softmax, so no dice are needed.
    """
    moves, trial = scratch.moves, scratch.trial
    most, scale, total = moves.worths[_best(moves)], temperature(player.bot.noise), 0.0
    for index in range(moves.length):
        total += math.exp((moves.worths[index] - most) / scale)
        moves.worths[index] = total
    expected, drawn = 0.0, 0
    for index in range(moves.length):
        times = int(samples * moves.worths[index] / total + 0.5) - drawn
        if times:
            share, drawn = player.chance * times / samples, drawn + times
            copy_board(scratch.moved, trial)
            _play_reply(rules, trial, player.kit, moves.actions[index])
            expected += share * potential(rules, trial)
            add_features(rules, trial, share, row)
    return expected


@jitable
def _best(moves: Moves) -> int:
    best = 0
    for index in range(1, moves.length):
        if moves.worths[index] > moves.worths[best]:
            best = index
    return best


@jitable
def _take_best(moves: Moves) -> int:
    """Returns the action, which will not be the best again."""
    best = _best(moves)
    moves.worths[best] = -math.inf
    return int(moves.actions[best])
