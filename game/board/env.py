"""A board fight as an environment. Both heroes get the same reward."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product, starmap
from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.records import Table, new_table
from game.board import kernels
from game.board.compiling import ally_abilities, compile_rules, usual_kits
from game.board.rival import BoardRival
from game.board.rules.afterstates import INPUTS
from game.board.rules.bots import Bot, Moves
from game.board.rules.grid import TILES, tile_name
from game.board.rules.structs import MOST_ABILITIES, UNITS, Board, Fight, decode
from game.board.scenario import BoardScenario
from game.core.env import Env, Feedback, Observation, Results, Seat, Step, Vectors
from game.core.rules.engine import NONE, Engine

ACTIONS = TILES * (MOST_ABILITIES + 1) * UNITS
UNIT_FEATURES = ("standing", "column", "row", "health", "kind", "facing", "span")


def action_name(tile: int, ability: str, target: int) -> str:
    """Such as "c4 slash 5": move to c4, and use slash on unit 5."""
    return f"{tile_name(tile)} {ability} {target}"


@cache
def _action_names(abilities: tuple[str, ...]) -> tuple[str, ...]:
    padded = abilities + ("none",) * (MOST_ABILITIES + 1 - len(abilities))
    return tuple(starmap(action_name, product(range(TILES), padded, range(UNITS))))


def action_names(scenario: BoardScenario) -> tuple[str, ...]:
    return _action_names(scenario.ability_names)


class AfterStates(NamedTuple):
    """The ally's options, by [fight, place, ability]. Its first ability is to wait."""

    actions: Ints  # NONE where there is no such option.
    forecasts: Floats
    inputs: Vectors


class BoardEnv(Env["BoardObservation"]):
    """An action that cannot be taken is a wait."""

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
        return action_names(self.scenario)

    def observe(self, seat: Seat, announced: Ints | None = None) -> "BoardObservation":
        shown = np.full(self.count, NONE) if announced is None else announced
        return BoardObservation(self, seat, ~self.over, self.turns.copy(), shown)

    def results(self, seat: Seat = Seat.AGENT) -> Results:
        won, scores = np.zeros(self.count, dtype=bool), np.zeros(self.count)
        self.run(kernels.results, won, scores)
        return Results(won, scores, self.turns.copy())

    def equip(self, style: int, fights: Ints) -> None:
        rules = self.rules[0]
        suitable = [kit for kit in range(rules.kit_count) if rules.kits[kit].style == style]
        for number in fights.tolist() if suitable else ():
            fight = self.fights[number]
            fight.kit = next((kit for kit in suitable if kit >= fight.kit), suitable[0])

    def carried(self, fight: int) -> Sequence[str]:
        return self._kits[self.fights[fight].kit]

    def feedback(self, step: Step, seat: Seat) -> Feedback:
        return step.seen_from(seat)._replace(events=self._events)

    def _events(self, fight: int) -> Ints:
        """From the player's move to the last strike, as the rules log them."""
        return self.fights[fight].board.events[: self.fights[fight].struck].copy()

    def deal(self, kits: Ints, fights: Ints) -> None:
        """Give these fights, which are compiled and have just begun, other kits."""
        self.fights["kit"][fights] = kits

    def _new_rivals(self) -> list[BoardRival]:
        rival, styles = self.scenario.rival, self.scenario.styles
        return [BoardRival(rival, styles) for _ in range(self.count)] if rival else []

    def _start(self, seeds: Ints, fights: Ints) -> None:
        self.run(kernels.start_fights, seeds, fights)
        for fight in fights.tolist() if self.rivals else ():
            self.rivals[fight].begin()
            self._guess(fight)

    def _play(self, step: Step) -> None:
        self.run(kernels.play, *step)
        for fight in np.flatnonzero(step.played).tolist() if self.rivals else ():
            _, number, _ = decode(step.actions[Seat.PLAYER, fight])
            ability = self.rules[0].abilities[number]
            self.rivals[fight].observe(self.fights[fight].movement, ability.style)
            self._guess(fight)

    def _guess(self, fight: int) -> None:
        board = self.fights[fight].board
        board.guessed_movement, board.guessed_style = self.rivals[fight].guess


@dataclass(frozen=True)
class BoardObservation(Observation):
    """The player sees the board as the ally's announced action leaves it."""

    _env: BoardEnv
    announced: Ints

    @cached_property
    def legal(self) -> Flags:
        env = self._env
        legal = np.zeros((env.count, ACTIONS), dtype=bool)
        env.run(
            kernels.legal,
            env.scratch,
            env.moves,
            int(self.seat),
            self.announced,
            self.playing,
            legal,
        )
        return legal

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

    @cached_property
    def after_states(self) -> AfterStates:
        env, move = self._env, self._env.scenario.ally.move
        places = 1 + 2 * move * (move + 1)  # The most tiles within so many steps.
        shape = (env.count, places, len(env.ally_abilities))
        inputs = np.zeros((*shape, INPUTS), dtype=np.float32)
        options = AfterStates(np.full(shape, NONE), np.zeros(shape), inputs)
        env.run(kernels.after_states, env.scratch, env.ally_abilities, self.playing, *options)
        return options

    def bot_actions(self, bots: Table[Bot]) -> Ints:
        env = self._env
        actions = np.zeros(env.count, dtype=np.int64)
        env.run(
            kernels.bot_actions, env.scratch, env.moves, bots, self.announced, self.playing, actions
        )
        return actions
