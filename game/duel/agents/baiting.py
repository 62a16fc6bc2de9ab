"""Players who bait the rival. They value a pair of actions by the solved duel."""

from abc import abstractmethod
from functools import partial

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import pick
from game.core.agent import Agent, required
from game.core.env import Feedback
from game.core.players.lineup import Player
from game.duel.agents.draws import Draws
from game.duel.agents.reading_baiter import ReadingBaiter
from game.duel.agents.systems import RivalSetup
from game.duel.env import DuelObservation
from game.duel.equilibrium import StageGame
from game.duel.scenario import OPEN_RIVAL, DuelScenario
from game.duel.training.trials import harmful_styles
from game.duel.training.upgrade import SOLUTION

SLIP = 0.1  # The share of turns on which each of them moves at random.


class Adversary(Agent[DuelObservation, None]):
    def __init__(self, setup: RivalSetup) -> None:
        self._duels = np.arange(setup.count)
        self._equilibrium, self._draws = required(setup.model.equilibrium), Draws("lab", setup)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._draws.begin(seeds, fights)

    def act(self, observation: DuelObservation) -> Ints:
        stage_game = self._equilibrium.stage_game(observation, self._duels)
        for_slip, for_action, for_plan = self._draws.of_turn(observation, self._duels, 3)
        wanted = self._wanted(stage_game, for_plan) & stage_game.legal
        slips = (for_slip < SLIP) | ~wanted.any(axis=1)
        return pick(np.where(slips[:, None], stage_game.legal, wanted), for_action)

    @abstractmethod
    def _wanted(self, stage_game: StageGame, draws: Floats) -> Flags:
        """[duel, action]: the actions among which it draws, unless it slips."""


class Baiter(Adversary):
    """Shows a habit, which is a class that can hurt, and then takes up another."""

    def __init__(self, setup: RivalSetup) -> None:
        super().__init__(setup)
        harmful = np.flatnonzero(harmful_styles(setup.scenario))
        self._members = np.array(setup.scenario.action_styles) == harmful[:, None]
        self._habits = np.full(setup.count, -1)  # Rows of `_members`. It has none at first.

    def _wanted(self, stage_game: StageGame, draws: Floats) -> Flags:
        usable = self._members & stage_game.legal[:, None]  # [duel, habit, action]
        shares = usable / usable.sum(axis=2, keepdims=True).clip(min=1)
        payoffs = shares @ stage_game.payoffs  # [duel, habit, the rival's action]
        breaks, answers = self._breaks(stage_game, payoffs[self._duels, self._habits], draws)
        worths = payoffs[self._duels, :, answers]
        worths[self._duels, self._habits] = -np.inf
        habits = np.where(breaks, worths.argmax(axis=1), self._habits)
        self._habits = np.where(self._habits < 0, (draws * len(self._members)).astype(int), habits)
        return self._members[self._habits]

    @abstractmethod
    def _breaks(self, stage_game: StageGame, payoffs: Floats, draws: Floats) -> tuple[Flags, Ints]:
        """Whether it breaks its habit now, and the rival's action that a new habit must beat."""


class TimedBaiter(Baiter):
    """Keeps each habit for some turns, and then plays what beats the best answer to it."""

    def __init__(self, turns: range, setup: RivalSetup) -> None:
        super().__init__(setup)
        self._turns, self._left = np.array(turns), np.zeros(setup.count, dtype=np.int64)

    def _breaks(self, stage_game: StageGame, payoffs: Floats, draws: Floats) -> tuple[Flags, Ints]:
        breaks, lengths = self._left == 0, self._turns[(draws * len(self._turns)).astype(int)]
        self._left = np.where(breaks, lengths, self._left) - 1
        return breaks, np.where(stage_game.foe_legal, payoffs, np.inf).argmin(axis=1)


class WatchfulBaiter(Baiter):
    """Keeps a habit until it has lost two turns running, and then beats the rival's last move."""

    def __init__(self, setup: RivalSetup) -> None:
        super().__init__(setup)
        self._losses, self._last = np.zeros((2, setup.count), dtype=np.int64)

    def observe(self, feedback: Feedback) -> None:
        self._losses = np.where(feedback.rewards < 0, self._losses + 1, 0)
        self._last = feedback.other_actions.clip(0, self._members.shape[1] - 1)

    def _breaks(self, stage_game: StageGame, payoffs: Floats, draws: Floats) -> tuple[Flags, Ints]:
        breaks = self._losses >= 2
        self._losses[breaks] = 0
        return breaks, self._last


BAITER = Player("baiter", ReadingBaiter, needs=[SOLUTION])
_TIMED_BAITER = Player("planner", partial(TimedBaiter, range(4, 7)), needs=[SOLUTION])


def baiter_for(scenario: DuelScenario) -> Player:
    """Whoever baits this scenario's own rival."""
    return BAITER if scenario.usual_rival == OPEN_RIVAL else _TIMED_BAITER
