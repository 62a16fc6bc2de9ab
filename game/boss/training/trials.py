"""Fights beside generated partners: endless ones to learn from, and whole ones to measure by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ai.arrays import Floats, Ints
from ai.chance import derive_seed, derive_seeds
from ai.implant.belief import NO_STYLE
from ai.records import Table
from game.boss.env import BossEnv, BossObservation
from game.boss.rules.bots import Bot
from game.boss.rules.feature_table import context_count
from game.boss.scenario import BossScenario
from game.boss.training.partners import generate_partners
from game.core.agent import Agent
from game.core.env import Seat
from game.core.match import Match
from game.core.models.building import Build
from game.core.models.training import Episodes
from game.core.players.bots import BotAgent
from game.core.rules.engine import COMPILED

_PARTNERS_PER_STYLE = 200
_BATCH = 600
_TRIAL_BATCH = 2400
_STEPS_WORTH_FULL_TRIALS = 500_000  # A shorter build has shorter trials, so that it stays quick.
_SCORE_PER_WIN = 1000  # Counting the score a little makes fitness less noisy than wins alone.

Ally = Agent[BossObservation, Any]


@dataclass(frozen=True)
class Trial:
    won: Floats  # [option, style]
    fitness: Floats  # [option, style]: wins, and a little of the score.
    seen: Floats  # [option, style, context, ability]: what the partners did.


class BossBuild(Build[BossScenario]):
    """One build's partners. Those that measure a policy are not those that it learned beside."""

    def simulator(self, styles: Sequence[int]) -> Episodes[BossObservation]:
        seed = derive_seed("build", self.seed, "learn", *styles)
        partners = generate_partners(self.scenario, np.resize(styles, _BATCH).tolist(), seed)
        env = BossEnv(self.scenario, _BATCH, COMPILED)
        return Episodes(env, BotAgent(partners, COMPILED), seed + 1, ends=True)

    @cached_property
    def _held_out_partners(self) -> Table[Bot]:
        """_PARTNERS_PER_STYLE partners for each style in turn, and last for NO_STYLE."""
        styles = np.repeat([*self.styles, NO_STYLE], _PARTNERS_PER_STYLE).tolist()
        return generate_partners(self.scenario, styles, derive_seed("build", self.seed, "judge"))

    def trial(
        self,
        purpose: str,
        options: int,
        styles: Sequence[int],
        fights: int,
        make_ally: Callable[[Ints], Ally],
    ) -> Trial:
        """Play every option with every style, on the same partners and seeds.

        `make_ally` is given the option for each fight of a batch.
        """
        effort = min(1.0, self.scenario.learning.steps_per_style / _STEPS_WORTH_FULL_TRIALS)
        shape, fights = (options, len(styles)), max(2, round(fights * effort))
        seeds = derive_seeds(fights, "build", self.seed, purpose)
        won, fitness = np.zeros(shape), np.zeros(shape)
        seen = np.zeros((*shape, context_count(self.scenario), len(self.scenario.abilities)))
        every_fight = np.indices((*shape, fights)).reshape(3, -1)
        for first in range(0, every_fight.shape[1], _TRIAL_BATCH):
            option, style, number = every_fight[:, first : first + _TRIAL_BATCH]
            # NO_STYLE is -1, so it counts from the end.
            rows = np.array(styles)[style] * _PARTNERS_PER_STYLE + number % _PARTNERS_PER_STYLE
            env = BossEnv(self.scenario, len(option), COMPILED)
            match = Match(env, BotAgent(self._held_out_partners[rows], COMPILED), make_ally(option))
            match.begin(seeds[number])
            while not env.over.all():
                contexts, step = env.observe(Seat.AGENT).contexts, match.step()
                done = step.actions[Seat.PLAYER]
                used = step.played & (done < seen.shape[-1])
                cells = np.ravel_multi_index((option, style, contexts, done), seen.shape, "clip")
                np.add.at(seen.reshape(-1), cells[used], 1.0)
                self.progress.advance(len(option))
            wins, scores, _ = env.results()
            np.add.at(won, (option, style), wins / fights)
            np.add.at(fitness, (option, style), (wins + scores / _SCORE_PER_WIN) / fights)
        return Trial(won, fitness, seen)
