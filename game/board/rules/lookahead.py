"""The ally's simulations. Each plays a turn by the real rules, on a copy of the board.

Only boards and imagined players go in, so nothing here can depend on what the real player carries.
An imagined player rates their moves as a bot does, and picks among them by a softmax.
"""

import math
from typing import Annotated, Any

from ai.arrays import Flags, Floats, Ints
from ai.compiling import Kernel, inlined, jitable
from ai.records import Table
from game.board.rules.acting import act, attempt, stay
from game.board.rules.afterstates import without_player
from game.board.rules.attacks import strike_all
from game.board.rules.bots import Bot, overlook, worth_of
from game.board.rules.features import add_features
from game.board.rules.goals import is_decided
from game.board.rules.grid import OFF, TILES, count_of, distance, only, steps_to
from game.board.rules.heroes import reach
from game.board.rules.listing import MOST_MOVES, Moves, list_moves, list_turns
from game.board.rules.potential import potential
from game.board.rules.steps import decode, destination, encode, last_ability, uses_in
from game.board.rules.structs import (
    ALLY,
    FIRST_FOE,
    PLAYER,
    UNITS,
    WAIT,
    Ability,
    Board,
    Kit,
    Rules,
    copy_board,
    forget_near_misses,
    is_physical,
)
from game.board.rules.turn import show
from game.board.rules.units import is_standing, tiles_of
from game.board.rules.waves import hold_back
from game.core.rules.engine import NONE

_NEAR = 3  # Steps. Of options that do the same, those with more foes this near are tried first,
_FOE_NEAR, _STEP = 0.01, 0.0002  # and then those nearer to a foe.
_CLOSE_ENOUGH = 2  # Steps between the ally and the player.
_STRAYING = 0.2  # In `health_worth`, for each step past that.
_OFFER = 0.5  # In `health_worth`, for a physical set-up. It gives a choice even if it goes unused.
_MOST_REPLIES = 600  # With two abilities. Of more, it plays out an evenly spaced sample.
_STRAY_MARK = 0.5  # Points off a set-up for a weak class, so that it never wins a tie.
# Each player has a shortlist for any option, and one for each physical set-up on each target.
ANY_OPTION, EXPOSE_SLOTS, GOAD_SLOTS, SNARE_SLOTS = 0, 0, UNITS, 2 * UNITS
SLOTS = SNARE_SLOTS + TILES


class Hypothesis:
    """A player that the ally imagines."""

    kit: Kit
    bot: Bot
    chance: float
    uses: int  # The most abilities in a turn that the search tries for them.


class Scratch:
    moved: Board  # When the ally has acted.
    seen: Board  # The same, without what the player overlooks.
    trial: Board
    moves: Moves
    # For each of those moves, when all the replies are rated.
    uses: Annotated[Ints, MOST_MOVES]
    landed: Annotated[Ints, MOST_MOVES]
    foes: Annotated[Ints, MOST_MOVES]  # A bit for the slot of each set-up on a foe that it suits.
    sprung: Annotated[Ints, MOST_MOVES]


@inlined
def temperature(noise: Any) -> Any:
    """The temperature of the softmax that best imitates a bot with this much noise."""
    return 0.2 * noise + 0.003


@inlined
def slot_of(ability: Ability, target: int) -> int:
    """The shortlist that holds the replies which would finish this use of the ability."""
    if ability.snare:
        return SNARE_SLOTS + target - UNITS if target >= UNITS else ANY_OPTION
    if target >= UNITS or not (ability.expose or ability.goad):
        return ANY_OPTION
    return target + (EXPOSE_SLOTS if ability.expose else GOAD_SLOTS)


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

    This rough order goes by the strikes that would follow, with the player out of the way. Physical
    set-ups are left to `propose_set_ups`.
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
                number = int(abilities[column])
                wanted = 0 if is_physical(rules.abilities[number]) else 1 << number
                list_moves(rules, board, kit, ALLY, tiles, wanted, moves)
                for index in range(moves.length):
                    moves.worths[index] = rough_worth(rules, board, moves.actions[index], trial)
                for way in range(min(moves.length, options.shape[1])):
                    if moves.worths[_best(moves)] > -math.inf:
                        options[fight, way, column] = take_best(moves)


@jitable
def rough_worth(rules: Rules, board: Board, option: int, trial: Board) -> float:
    """A quick value for ordering the ally's options, with no reply from the player."""
    tile, foes = destination(option), tiles_of(board, FIRST_FOE, UNITS) | only(board.arrival)
    forget_near_misses(trial)
    worth = without_player(rules, board, option, trial)
    if rules.abilities[last_ability(option)].nudge and not trial.landed:
        return -math.inf  # A nudge that moves nothing would only look like an action.
    if foes:
        worth += _FOE_NEAR * count_of(foes & rules.grid.within[tile][_NEAR])
        worth -= _STEP * steps_to(rules.grid, tile, foes)
    return worth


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
            _, used, target = decode(int(options[fight, index]))
            marks, slot = rules.abilities[used].marks, slot_of(rules.abilities[used], target)
            for number in range(imagined):
                player = players[fight * imagined + number]
                if player.chance:
                    own_lists = shortlists[fight, number]
                    if not _rate_shortlists(rules, scratch, player, own_lists, slot):
                        list_all_replies(rules, scratch, player)
                        rate_listed(rules, scratch, player, 0, scratch.moves.length)
                    gain += _play_likely_replies(rules, scratch, player, samples, row)
                    gain -= _STRAY_MARK * player.chance * (marks not in (NONE, player.kit.style))
            gain += _OFFER * rules.health_worth * (slot != ANY_OPTION)
            gains[fight, index] = gain - _cost_of_straying(rules, scratch.moved)


@jitable
def _cost_of_straying(rules: Rules, board: Board) -> float:
    """Foes crowd around the player, and a physical set-up has to be made near them."""
    ally, player = board.units[ALLY].tile, board.units[PLAYER].tile
    if not rules.besiegers or ally == OFF or player == OFF:
        return 0.0
    return rules.health_worth * _STRAYING * max(0, distance(ally, player) - _CLOSE_ENOUGH)


@Kernel
def list_replies(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    option: int,
    player: Table[Hypothesis],
    replies: Ints,
) -> int:
    """Fill in one player's replies to the option. Returns how many there are."""
    rules, scratch = table[0], spare[0]
    show(rules, boards[0], option, scratch.moved)
    list_all_replies(rules, scratch, player[0])
    for index in range(scratch.moves.length):
        replies[index] = scratch.moves.actions[index]
    return scratch.moves.length


@Kernel
def rate_replies(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    option: int,
    player: Table[Hypothesis],
    replies: Ints,
    worths: Floats,
    springs: Flags,
) -> None:
    """Fill in what each reply is worth to one player, and whether it springs a set-up."""
    rules, scratch, moves = table[0], spare[0], spare[0].moves
    show(rules, boards[0], option, scratch.moved)
    _see(scratch, player[0].bot)
    for index in range(len(replies)):
        moves.actions[index] = int(replies[index])
    rate_listed(rules, scratch, player[0], 0, len(replies))
    for index in range(len(replies)):
        worths[index], springs[index] = moves.worths[index], scratch.sprung[index] > 0


@jitable
def play_reply(rules: Rules, board: Board, kit: Kit, reply: int) -> None:
    """The rest of the turn, as far as it does not depend on the dice."""
    act(rules, board, kit, PLAYER, reply)
    strike_all(rules, board, kit)
    if not is_decided(board):
        hold_back(rules, board)
    board.turn += 1


@jitable
def list_all_replies(rules: Rules, scratch: Scratch, player: Hypothesis) -> None:
    """List the player's replies to the `moved` board, in `scratch.moves`."""
    kit, seen, moves = player.kit, scratch.seen, scratch.moves
    _see(scratch, player.bot)
    tiles = reach(rules, seen, kit, PLAYER)
    if player.uses == 1:
        list_moves(rules, seen, kit, PLAYER, tiles, kit.abilities, moves)
    else:
        list_turns(rules, seen, kit, PLAYER, tiles, kit.abilities, moves)
    if player.uses > 1 and moves.length > _MOST_REPLIES:
        for index in range(_MOST_REPLIES):
            moves.actions[index] = moves.actions[index * moves.length // _MOST_REPLIES]
        moves.length = _MOST_REPLIES
    if not moves.length:  # The player has fallen.
        moves.actions[0], moves.length = stay(seen, PLAYER), 1


@jitable
def rate_listed(
    rules: Rules, scratch: Scratch, player: Hypothesis, first: int, beyond: int
) -> None:
    """Play out these of the listed replies, on the `seen` board."""
    kit, bot, trial, moves = player.kit, player.bot, scratch.trial, scratch.moves
    for index in range(first, beyond):
        reply = moves.actions[index]
        copy_board(scratch.seen, trial)
        forget_near_misses(trial)
        act(rules, trial, kit, PLAYER, reply)
        moves.worths[index] = worth_of(rules, trial, kit, bot, bot.style, reply)
        scratch.uses[index], scratch.landed[index] = uses_in(reply), trial.landed
        scratch.sprung[index] = trial.sprung
        scratch.foes[index] = trial.finishable << EXPOSE_SLOTS | trial.clashed << GOAD_SLOTS


@jitable
def _rate_shortlists(
    rules: Rules, scratch: Scratch, player: Hypothesis, shortlists: Ints, slot: int
) -> bool:
    """List and rate the legal replies of the general shortlist and of this slot's.

    Returns whether there are any.
    """
    kit, bot, trial, moves = player.kit, player.bot, scratch.trial, scratch.moves
    _see(scratch, bot)
    moves.length, width = 0, shortlists.shape[1]
    for index in range(width if slot == ANY_OPTION else 2 * width):
        reply = int(shortlists[ANY_OPTION if index < width else slot, index % width])
        if reply != NONE:
            copy_board(scratch.seen, trial)
            if attempt(rules, trial, kit, PLAYER, reply) == reply:
                moves.actions[moves.length] = reply
                moves.worths[moves.length] = worth_of(rules, trial, kit, bot, bot.style, reply)
                moves.length += 1
    return moves.length > 0


@jitable
def _see(scratch: Scratch, bot: Bot) -> None:
    copy_board(scratch.moved, scratch.seen)
    overlook(scratch.seen, bot, bot.dodges > 0)


@jitable
def _play_likely_replies(
    rules: Rules, scratch: Scratch, player: Hypothesis, samples: int, row: Floats
) -> float:
    """Play a few of the rated replies to the end of the turn, in proportion to their chances.

    Returns this player's part of the expected potential, and adds their part of the expected
    features to `row`. The samples are evenly spaced quantiles of the softmax, so no dice are
    needed.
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
            play_reply(rules, trial, player.kit, moves.actions[index])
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
def take_best(moves: Moves) -> int:
    """Return the best action, and mark it so that the next call gives the next best."""
    best = _best(moves)
    moves.worths[best] = -math.inf
    return int(moves.actions[best])
