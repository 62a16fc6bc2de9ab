"""The ally's own copy of the rules, on which it plays turns with the players that it imagines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.compiling import Kernel
from ai.records import Table, new_table
from game.board.records.insight import Payoff
from game.board.rules import explaining, lookahead
from game.board.rules.listing import MOST_MOVES
from game.board.rules.lookahead import Hypothesis, Scratch
from game.board.rules.steps import encode, last_target
from game.board.rules.structs import ALLY, FIRST_FOE, UNITS, WAIT, Board, Kit, Rules
from game.core.jobs.job import Slices
from game.core.rules.engine import Engine, Result

AT_ONCE = 65  # Simulations between two pauses, with no compiler,
_KITS_AT_ONCE = 25  # and loadouts that are tried.


@dataclass(frozen=True)
class SeenTurn:
    """All that the ally learns from."""

    board: Table[Board]  # One, as it was before the ally acted.
    option: int  # The ally's action,
    reply: int  # and the player's.
    events: Ints  # What came of the reply, and of the strikes.


class Replies(NamedTuple):
    actions: Ints
    worths: Floats  # To that player,
    springs: Flags  # and whether each springs a set-up, as they see it.


class _CachedReplies(NamedTuple):
    board: Table[Board]
    asked: tuple[int, bytes]  # The option, and the player's record.
    replies: Replies


class Simulator:
    def __init__(self, rules: Table[Rules], engine: Engine) -> None:
        self.rules, self.engine = rules, engine
        self._scratch = engine.hold(new_table(Scratch, 1), as_lists=True)
        self._cached: _CachedReplies | None = None

    def run(self, kernel: Kernel[..., Result], *arguments: object) -> Result:
        """Run one of the kernels of `lookahead`, `shortlists` or `explaining`."""
        return self.engine.function(kernel)(self.rules, self._scratch, *arguments)

    def slice_size(self, count: int, size: int) -> int:
        """How much of some work is done between two pauses. Compiled, that is all of it."""
        return max(1, count) if self.engine.compiled else size

    def slices(self, count: int, size: int) -> Iterator[slice]:
        size = self.slice_size(count, size)
        return (slice(first, first + size) for first in range(0, count, size))

    def explaining(self, turns: Sequence[SeenTurn], kits: Table[Kit]) -> Slices[tuple[Flags, Ints]]:
        """Which kits would have given just what was seen on these turns, and how near each came."""
        fits, agreements = np.ones(len(kits), dtype=bool), np.zeros(len(kits), dtype=np.int64)
        for part in self.slices(len(kits), _KITS_AT_ONCE):
            held = self.engine.hold(kits[part])
            for turn in turns:
                seen = turn.board, turn.option, turn.reply, turn.events
                self.run(explaining.explain, *seen, held, fits[part], agreements[part])
                yield
        return fits, agreements

    def replying(
        self, board: Table[Board], option: int, player: Table[Hypothesis]
    ) -> Slices[Replies]:
        """All of one player's replies to the option, rated.

        The last result is kept, since learning from the turn usually asks for the same again.
        """
        asked, cached = (option, np.asarray(player).tobytes()), self._cached
        if cached is None or cached.board is not board or cached.asked != asked:
            actions, held = np.empty(MOST_MOVES, np.int64), self.engine.hold(player)
            count = self.run(lookahead.list_replies, board, option, held, actions)
            rated = yield from self.rating(board, option, player, actions[:count])
            self._cached = cached = _CachedReplies(board, asked, rated)
        return cached.replies

    def rating(
        self, board: Table[Board], option: int, player: Table[Hypothesis], replies: Ints
    ) -> Slices[Replies]:
        rated = Replies(replies, np.empty(len(replies)), np.empty(len(replies), dtype=bool))
        held = self.engine.hold(player)
        for part in self.slices(len(replies), AT_ONCE):
            yield
            self.run(lookahead.rate_replies, board, option, held, *(each[part] for each in rated))
        return rated

    def is_legal(self, turn: SeenTurn, kit: Kit) -> bool:
        """Whether the reply could have been made with this kit."""
        fits, agreements = np.ones(1, dtype=bool), np.zeros(1, dtype=np.int64)
        seen = turn.board, turn.option, turn.reply, turn.events
        self.run(explaining.explain, *seen, self._held(kit), fits, agreements)
        return bool(agreements[0] >= explaining.AGREEMENTS_IF_LEGAL)

    def steps_to_spring(self, board: Table[Board], option: int, kit: Kit, reply: int) -> int:
        return self.run(explaining.steps_to_spring, board, option, reply, self._held(kit))

    def payoff(self, board: Table[Board], option: int, kit: Kit, reply: int) -> Payoff:
        """What the ally's option adds to this reply, compared with waiting where it is."""
        units = board[0].units
        lost, alone = np.zeros((2, UNITS), dtype=np.int64)
        idle, held = encode(int(units[ALLY].tile), WAIT, ALLY), self._held(kit)
        wins = self.run(explaining.losses, board, option, reply, held, lost)
        self.run(explaining.losses, board, idle, reply, held, alone)
        foe = max(range(FIRST_FOE, UNITS), key=lambda n: (lost[n] - alone[n], lost[n]))
        friend, target = max(range(FIRST_FOE), key=lambda n: alone[n] - lost[n]), last_target(reply)
        return Payoff(
            foe,
            int(lost[foe]),
            int(alone[foe]),
            falls=bool(0 < units[foe].health == lost[foe]),
            friend=friend,
            spared=int(alone[friend] - lost[friend]),
            needs_no_help=bool(
                FIRST_FOE <= target < UNITS and units[target].health == alone[target]
            ),
            wins=bool(wins),
        )

    def _held(self, kit: Kit) -> Table[Kit]:
        kits = new_table(Kit, 1)
        np.asarray(kits)[0] = kit
        return self.engine.hold(kits)
