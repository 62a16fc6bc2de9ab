"""A board fight as an environment. Both heroes get the same reward."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.records import Table, new_table
from game.board import kernels
from game.board.compiling import ally_abilities, compile_rules, usual_kits
from game.board.moves import every_step, move_name, move_of, named_action
from game.board.rival import BoardRival
from game.board.rules.afterstates import INPUTS
from game.board.rules.bots import Bot
from game.board.rules.listing import Moves
from game.board.rules.steps import END, abilities_in
from game.board.rules.structs import UNITS, Board, Fight
from game.board.scenario import BoardScenario
from game.core.env import Env, Feedback, Observation, Results, Seat, Step, Vectors
from game.core.rules.engine import NONE, Engine

UNIT_FEATURES = ("standing", "column", "row", "health", "kind", "facing", "span")


class AfterStates(NamedTuple):
    """The ally's options, by [fight, place, ability]. Its first ability is to wait."""

    actions: Ints  # NONE where there is no such option.
    forecasts: Floats
    inputs: Vectors


class BoardEnv(Env["BoardObservation"]):
    """An action is a hero's whole turn, as `rules.steps` packs it. It stops at an illegal step.

    There are too many actions to list, so `actions` and `legal` are of the steps.
    """

    announces = True
    feature_names = ("turn", *(f"unit{n}.{name}" for n in range(UNITS) for name in UNIT_FEATURES))

    def __init__(
        self,
        scenario: BoardScenario,
        count: int,
        engine: Engine,
        kits: Sequence[Sequence[str]] = (),
    ) -> None:
        super().__init__(count, engine)
        self.scenario, self._kits = scenario, kits or usual_kits(scenario)
        self.rules = engine.hold(compile_rules(scenario, self._kits), as_lists=True)
        self.fights = engine.hold(new_table(Fight, count))
        self.scratch = engine.hold(new_table(Board, 2))
        self.moves = engine.hold(new_table(Moves, 1), as_lists=True)
        self.ally_abilities = ally_abilities(scenario)
        self.rivals = self._new_rivals()

    def actions(self, seat: Seat) -> tuple[str, ...]:
        return tuple(self.steps)

    def action_named(self, seat: Seat, name: str) -> int:
        return named_action(self.scenario, name)

    def name_of(self, seat: Seat, action: int) -> str:
        return move_name(move_of(self.scenario, action), int(seat))

    @cached_property
    def steps(self) -> dict[str, int]:
        return every_step(self.scenario)

    @cached_property
    def columns(self) -> Ints:
        """Each step's place among the `steps`."""
        columns = np.zeros(max(self.steps.values()) + 1, dtype=np.int64)
        columns[list(self.steps.values())] = range(len(self.steps))
        return columns

    def observe(self, seat: Seat, announced: Ints | None = None) -> "BoardObservation":
        shown = np.full(self.count, NONE, np.int64) if announced is None else announced
        return BoardObservation(self, seat, ~self.over, self.turns.copy(), shown)

    def results(self, seat: Seat = Seat.AGENT) -> Results:
        won, scores = np.zeros(self.count, dtype=bool), np.zeros(self.count)
        self.run(kernels.results, won, scores)
        return Results(won, scores, self.turns.copy())

    def equip(self, style: int, fights: Ints) -> None:
        self.run(kernels.equip, style, fights)

    def carried(self, fight: int) -> Sequence[str]:
        return self._kits[self.fights[fight].kit]

    def feedback(self, step: Step, seat: Seat) -> Feedback:
        return step.seen_from(seat)._replace(events=self._events)

    def _events(self, fight: int) -> Ints:
        """The last turn's logged events, from the player's move to the last strike."""
        return self.fights[fight].board.events[: self.fights[fight].struck].copy()

    def deal(self, kits: Ints) -> None:
        """Give the fights, which have just begun, a kit each."""
        self.run(kernels.deal, kits)

    def _new_rivals(self) -> list[BoardRival]:
        return [BoardRival(self.scenario) for _ in range(self.count if self.scenario.rival else 0)]

    def _start(self, seeds: Ints, fights: Ints) -> None:
        self.run(kernels.start_fights, seeds, fights)
        for fight in fights.tolist() if self.rivals else ():
            self.rivals[fight].begin()
            self._guess(fight)

    def _play(self, step: Step) -> None:
        self.run(kernels.play, *step)
        for fight in np.flatnonzero(step.played).tolist() if self.rivals else ():
            used = abilities_in(step.actions[Seat.PLAYER, [fight]])[:, 0].tolist()
            styles = [self.rules[0].abilities[number].style for number in used]
            self.rivals[fight].observe(self.fights[fight].board.made, max(styles))
            self._guess(fight)

    def _guess(self, fight: int) -> None:
        board = self.fights[fight].board
        board.guessed_movement, board.guessed_style = self.rivals[fight].guess
        board.habit = self.rivals[fight].habit


@dataclass(frozen=True)
class BoardObservation(Observation):
    """The player sees the board as the ally's announced action leaves it."""

    _env: BoardEnv
    announced: Ints

    @cached_property
    def legal(self) -> Flags:
        return self.next_steps(np.full(self._env.count, END, np.int64))

    def next_steps(self, taken: Ints) -> Flags:
        """[fight, step]: those that may follow the ones that have been taken in this turn."""
        env = self._env
        legal = np.zeros((env.count, len(env.steps)), dtype=bool)
        given = int(self.seat), self.announced, self.playing, taken, env.columns
        env.run(kernels.next_steps, env.scratch, *given, legal)
        return legal

    def carried(self, fight: int) -> Sequence[str]:
        """The seat's own relics. The ally has none."""
        return self._env.carried(fight) if self.seat is Seat.PLAYER else ()

    def whole_actions(self, fight: int) -> dict[str, int]:
        """The seat's legal whole turns, by name."""
        env, moves = self._env, self._env.moves[0]
        given = int(self.seat), fight, int(self.announced[fight])
        env.run(kernels.whole_actions, env.scratch, env.moves, *given)
        return {env.name_of(self.seat, n): int(n) for n in moves.actions[: moves.length]}

    @property
    def states(self) -> Ints:
        raise TypeError("a board has too many states to number")

    @cached_property
    def vectors(self) -> Vectors:
        env = self._env
        vectors = np.zeros((env.count, len(env.feature_names)), dtype=np.float32)
        env.run(kernels.vectors, env.scratch, self.announced, vectors)
        return vectors

    @cached_property
    def boards(self) -> Table[Board]:
        """Copies of all that can be seen of each fight."""
        env = self._env
        boards = env.engine.hold(new_table(Board, env.count))
        env.run(kernels.boards, self.announced, boards)
        return boards

    def after_states(self, counted_on: Ints) -> AfterStates:
        """`counted_on[fight]` has a bit for each ability that may finish a physical set-up."""
        env, move = self._env, self._env.scenario.ally.move
        places = 1 + 2 * move * (move + 1)  # The most tiles within so many steps.
        shape = (env.count, places, len(env.ally_abilities))
        inputs = np.zeros((*shape, INPUTS), dtype=np.float32)
        options = AfterStates(np.full(shape, NONE, np.int64), np.zeros(shape), inputs)
        given = env.ally_abilities, counted_on, self.playing
        env.run(kernels.after_states, env.scratch, env.moves, *given, *options)
        return options

    def bot_actions(self, bots: Table[Bot]) -> Ints:
        env = self._env
        actions = np.zeros(env.count, dtype=np.int64)
        env.run(
            kernels.bot_actions, env.scratch, env.moves, bots, self.announced, self.playing, actions
        )
        return actions
