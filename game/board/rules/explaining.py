"""The ally's simulations of one given reply: which kits explain it, and what it brings about."""

from ai.arrays import Flags, Ints
from ai.compiling import Kernel, jitable
from ai.records import Table
from game.board.rules.acting import attempt, is_legal, take_step
from game.board.rules.attacks import strike_all
from game.board.rules.goals import is_won
from game.board.rules.grid import OFF
from game.board.rules.lookahead import Scratch, play_reply
from game.board.rules.steps import END, destination, first_step, is_move
from game.board.rules.structs import (
    ALLY,
    PLAYER,
    UNITS,
    Board,
    Kit,
    Rules,
    copy_board,
    forget_near_misses,
)
from game.board.rules.turn import show, starting_health
from game.board.rules.units import place

AGREEMENTS_IF_LEGAL = 2  # Those of a kit that suits the player's health, and allows the reply.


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
    """Clear the flag in `fits` of each kit with which the reply would not cause these events.

    `agreements` says how near each kit came. It gains one for suiting the player's health, one for
    making the reply legal, and one for each event until the first that differs.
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
        copy_board(moved, trial)
        if attempt(rules, trial, kit, PLAYER, reply) == reply:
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
    if trial.units[ALLY].tile == destination(reply):
        place(trial, ALLY, OFF)
    while reply:
        step, reply = first_step(reply)
        if is_move(step) or is_legal(rules, trial, kit, PLAYER, step):
            take_step(rules, trial, kit, PLAYER, step)
    play_reply(rules, trial, kit, END)
    for unit in range(UNITS):
        lost[unit] = max(0, boards[0].units[unit].health - trial.units[unit].health)
    return is_won(trial)


@Kernel
def steps_to_spring(
    table: Table[Rules],
    spare: Table[Scratch],
    boards: Table[Board],
    option: int,
    reply: int,
    kits: Table[Kit],
) -> int:
    """How many of the reply's steps it takes before the option is sure to be sprung."""
    rules, moved, trial, count = table[0], spare[0].moved, spare[0].trial, 0
    show(rules, boards[0], option, moved)
    forget_near_misses(moved)
    while reply and not moved.sprung:
        copy_board(moved, trial)
        forget_near_misses(trial)
        strike_all(rules, trial, kits[0])
        if trial.sprung:
            break
        step, reply = first_step(reply)
        take_step(rules, moved, kits[0], PLAYER, step)
        count += 1
    return count


@jitable
def _suits_health(rules: Rules, board: Board, kit: Kit) -> bool:
    """Whether the kit could give the player the most health that the board shows.

    It need only be on the same side of the usual health, since the amount changes no move.
    """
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
