"""A boss-fight player who thinks ahead, to measure what skill is worth.

It tries each of its actions in imagined futures, in which it goes on as a given bot would and the
ally keeps its present belief. It knows what the screen shows, the ally's announced move included,
and imagines with dice of its own.
"""

import numpy as np

from ai.arrays import Floats, Ints
from ai.implant.agent import ImplantAgent
from ai.implant.tap import NO_ACTION
from game.boss.env import Fights
from game.boss.records.recorder import action_numbers
from game.boss.scenario import BossScenario
from game.core.bot_file import Bot
from game.core.engine import BOT_DECIDES, Engine

DEPTH = 6
_FUTURES = 3
_AT_ONCE = 50  # Real fights whose futures share a batch.


class Lookahead:
    def __init__(self, scenario: BossScenario, habit: Bot, random: np.random.Generator) -> None:
        self._actions = np.array(list(action_numbers(scenario).values()))
        self._shape = (_AT_ONCE, len(self._actions), _FUTURES)
        self._futures = Fights(scenario, int(np.prod(self._shape)), Engine(compiled=True))
        self._habits = habit.record.repeat(np.prod(self._shape))
        self._random = random

    def choose(self, real: Fights, ally: ImplantAgent, announced: Ints) -> Ints:
        """The player's action in each fight."""
        chosen, playing = np.zeros(len(announced), dtype=np.int64), np.flatnonzero(~real.over)
        hypotheses = ally.reader.hypotheses(ally.tap)
        for first in range(0, len(playing), _AT_ONCE):
            which = np.resize(playing[first : first + _AT_ONCE], _AT_ONCE)
            worth = self._imagine(real, which, ally, hypotheses, announced)
            chosen[which] = self._actions[worth.argmax(axis=1)]
        return chosen

    def _imagine(
        self, real: Fights, which: Ints, ally: ImplantAgent, hypotheses: Floats, announced: Ints
    ) -> Floats:
        """[fight, action]: the mean reward of the turns that follow."""
        assert ally.adviser is not None
        place, action, attempt = np.indices(self._shape).reshape(3, -1)
        futures, source = self._futures, which[place]
        real.fights.take(source, out=futures.fights, mode="clip")
        seeds = self._random.integers(1 << 62, size=(2, _AT_ONCE, _FUTURES))[:, place, attempt]
        futures.fights["dice"]["seed"], futures.fights["bot_dice"]["seed"] = seeds
        worth = futures.step(self._habits, self._actions[action], announced[source]).rewards
        for _ in range(DEPTH - 1):
            states, legal, _contexts = futures.sight
            advised = ally.adviser.advise(hypotheses[source], states, legal).actions
            moves = np.where(advised.any(axis=1), advised.argmax(axis=1), NO_ACTION)
            worth += futures.step(self._habits, np.full(len(source), BOT_DECIDES), moves).rewards
        return worth.reshape(self._shape).mean(axis=2)
