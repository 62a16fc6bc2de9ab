"""What each turn of a board fight offers the player, and what comes of it."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ai.arrays import Flags, Ints
from ai.compiling import Kernel, jitable
from ai.records import Table
from game.board.env import BoardEnv
from game.board.rules.acting import act
from game.board.rules.attacks import area_of, strike_all
from game.board.rules.goals import is_decided
from game.board.rules.heroes import reach
from game.board.rules.listing import Moves, list_turns
from game.board.rules.steps import uses_in
from game.board.rules.structs import (
    FIRST_FOE,
    PLAYER,
    UNITS,
    Board,
    Cause,
    Event,
    Fight,
    Rules,
    copy_board,
)
from game.board.rules.turn import show
from game.board.rules.units import tiles_of
from game.board.rules.waves import hold_back

_DIRECT = (Cause.BLOW, Cause.THORNS, Cause.REBOUND)  # Every other kill is the board's doing.
_THREATS, _ASIDE, _STOPPABLE = range(3)  # The places of the kernel's counts.


def offered(env: BoardEnv, announced: Ints) -> Counter[str]:
    """Count what the coming turn offers the player, in the fights that are under way.

    `threats` are the attacks that would hit once the ally has acted. `aside` counts the turns on
    which a move alone stops every hit, and `stoppable` those on which any action does.
    """
    counts = np.zeros(3, dtype=np.int64)
    env.run(_offered, env.scratch, env.moves, announced, ~env.over, counts)
    threats, aside, stoppable = counts.tolist()
    return Counter(
        offered_turns=int((~env.over).sum()), threats=threats, aside=aside, stoppable=stoppable
    )


def happened(env: BoardEnv, fights: Iterable[int]) -> Counter[str]:
    """Count the set-ups sprung and the kills in these fights, on the turn just played."""
    counts = Counter[str]()
    for fight in fights:
        board, causes = env.fights[fight].board, {}
        counts["sprung"] += bool(board.sprung)
        for event, unit, _, cause in board.events[: board.event_count].tolist():
            if event == Event.HIT:
                causes[unit] = cause
            elif event == Event.FELL and unit >= FIRST_FOE:
                counts.update(kills=1, by_the_board=causes[unit] not in _DIRECT)
    return counts


@Kernel
def _offered(
    table: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    lists: Table[Moves],
    announced: Ints,
    playing: Flags,
    counts: Ints,
) -> None:
    rules, seen, trial, moves = table[0], scratch[0], scratch[1], lists[0]
    trial.is_logged = True
    for index in range(len(fights)):
        if not playing[index]:
            continue
        show(rules, fights[index].board, int(announced[index]), seen)
        kit, friends = rules.kits[fights[index].kit], tiles_of(seen, 0, FIRST_FOE)
        for foe in range(FIRST_FOE, UNITS):
            counts[_THREATS] += area_of(rules, seen, foe) & friends != 0
        list_turns(rules, seen, kit, PLAYER, reach(rules, seen, kit, PLAYER), kit.abilities, moves)
        aside = stoppable = False
        for move in range(moves.length):
            copy_board(seen, trial)
            act(rules, trial, kit, PLAYER, moves.actions[move])
            strike_all(rules, trial, kit)
            if not is_decided(trial):
                hold_back(rules, trial)
            if not _is_hit(trial):
                aside, stoppable = aside or not uses_in(moves.actions[move]), True
        counts[_ASIDE] += aside
        counts[_STOPPABLE] += stoppable
    trial.is_logged = False


@jitable
def _is_hit(board: Board) -> bool:
    """Whether anything on the player's side was hit, even if it was healed afterwards."""
    for row in range(board.event_count):
        event, unit, _, cause = board.events[row]
        if event == Event.HIT.value and unit < FIRST_FOE and cause != Cause.DRAIN.value:
            return True
    return False
