"""A fight that holds only what one seat can see, for a class of the user's own to look ahead in.

Its dice and its queue of foes are blank, and its player carries only what the seat knows or
supposes. So nothing that is tried in it can tell of anything hidden.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ai.arrays import Flags
from ai.checks import checked_whole
from ai.records import Table
from game.ally.reasons import Reading
from game.board import kernels
from game.board.bot_file import BoardBotFile, compile_bot, vocabulary
from game.board.env import BoardEnv
from game.board.loadouts import Loadouts, weapon_among
from game.board.rules.goals import is_over, is_won
from game.board.rules.steps import END
from game.board.rules.structs import PLAYER, Board, Kit
from game.board.scenario import BoardScenario
from game.board.stepping import SteppedTurns
from game.core.env import Seat, Vectors
from game.core.rules.engine import NONE, Engine
from game.storage.errors import unknown

Policy: TypeAlias = Callable[[Vectors, Flags], Any]

_PLANNER = BoardBotFile(name="planner", mode="boss", rules="board")


class PlayedOut(NamedTuple):
    reward: float
    won: bool
    lost: bool
    reply: int  # The player's action.


class SeenFight:
    """Each method's `board` is a table of one, as `BoardObservation.boards` gives them."""

    def __init__(self, scenario: BoardScenario, seat: Seat, engine: Engine) -> None:
        self.scenario, self.seat = scenario, seat
        self.env = BoardEnv(scenario, 1, engine)
        self.env.over[:] = False
        self._turns, self._loadouts = SteppedTurns(self.env, seat), Loadouts(scenario)
        self._planner = engine.hold(compile_bot(_PLANNER, vocabulary(scenario)))
        self._carried: tuple[str, ...] | None = None

    @property
    def board(self) -> Board:
        """As the last call has left it."""
        return self.env.fights[0].board

    def play_out(
        self, board: Table[Board], relics: tuple[str, ...], action: int, replies: bool
    ) -> PlayedOut:
        """The seat's action and the rest of the turn. The player `replies` as the planner would."""
        env, rewards = self.env, np.zeros(1)
        self._carry(relics)
        actions = np.array([action, NONE] if self.seat is Seat.PLAYER else [END, action], np.int64)
        given = board, self._planner, replies, actions, rewards
        env.run(kernels.play_out, env.scratch, env.moves, *given)
        won, is_ended = bool(is_won(self.board)), bool(is_over(env.rules[0], self.board))
        return PlayedOut(float(rewards[0]), won, is_ended and not won, int(actions[PLAYER]))

    def by_steps(
        self, board: Table[Board], relics: tuple[str, ...], reading: Reading, policy: Policy
    ) -> int:
        """The action that the policy puts together, as it would in an environment."""
        turns, seen = self._turns, self.env.observe(self.seat)
        tap, belief = (np.array([list(each.values())]) for each in (reading.tap, reading.belief))
        turns.restart(np.array([0]))
        turns.carry(0, relics)
        while not turns.is_whole[0]:
            self._set(board, relics)
            legal = turns.legal(seen)[0]
            number = np.asarray(policy(turns.vectors(seen, tap, belief)[0], legal.copy())).item()
            if not legal[checked_whole("the policy's action", number, 0, len(legal) - 1)]:
                name = self.env.actions(self.seat)[number]
                raise ValueError(f"the policy chose {number} ({name}), which its mask rules out")
            self._set(board, relics)  # Again, since the policy may have asked for a preview.
            turns.take(seen, np.array([number]))
        return int(turns.actions[0])

    def _set(self, board: Table[Board], relics: tuple[str, ...]) -> None:
        self._carry(relics)
        self.env.run(kernels.set_board, board)

    def _carry(self, relics: tuple[str, ...]) -> None:
        if relics != self._carried:
            kits: Any = self.env.rules[0].kits
            kits[0], self._carried = self._kit(relics), relics

    def _kit(self, relics: Sequence[str]) -> Kit:
        if not relics:
            return self.env.rules[0].bare[PLAYER]
        for name in relics:
            if name not in self.scenario.relics:
                raise ValueError(unknown("relic", name, self.scenario.relics))
        if not weapon_among(self.scenario, relics):
            raise ValueError(f"the player needs a weapon: {', '.join(self.scenario.weapons)}")
        return self.env.engine.hold(self._loadouts.kits(self._loadouts.of(relics)[None]))[0]
