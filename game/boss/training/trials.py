"""Fights beside generated partners: endless ones to learn from, and whole ones to measure by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ai.arrays import Flags, Floats, Ints, Records
from ai.chance import derive_seed, derive_seeds
from ai.implant.belief import NO_STYLE
from ai.mdp.builder import Outcome
from game.boss.agents.allies import Ally
from game.boss.env import Fights
from game.boss.rules.features import context_count
from game.boss.scenario import BossScenario
from game.boss.team import Team
from game.boss.training.partners import generate_partners
from game.core.building import Workshop
from game.core.engine import BOT_DECIDES, Engine, SeedSupply

_PARTNERS_PER_STYLE = 200
_BATCH = 600
_TRIAL_BATCH = 2400
_STEPS_WORTH_FULL_TRIALS = 500_000  # A rougher build is measured as roughly, so that it is quick.
_SCORE_PER_WIN = 1000  # Counting the score a little makes merit less noisy than wins alone.


class Sparring:
    """The builder's `Simulator`."""

    def __init__(self, scenario: BossScenario, partners: Records, seed: int) -> None:
        self.actions = len(scenario.abilities)
        self._partners = partners
        self._seeds = SeedSupply(seed)
        self._fights = Fights(scenario, len(partners), Engine(compiled=True))
        self._fights.begin(self._seeds.take(len(partners)))
        self._bots_decide = np.full(len(partners), BOT_DECIDES)

    def observe(self) -> tuple[Ints, Flags]:
        return self._fights.sight.states, self._fights.sight.legal

    def step(self, actions: Ints) -> Outcome:
        seeds = self._seeds.at_least(len(actions))
        step = self._fights.step(self._partners, self._bots_decide, actions, seeds)
        self._seeds.take(int(np.count_nonzero(step.ended)))
        return Outcome(self._fights.sight.states, step.rewards, step.ended)


@dataclass(frozen=True)
class Trial:
    won: Floats  # [option, style]
    merit: Floats  # [option, style]
    seen: Floats  # [option, style, context, ability]: what the partners did.


class Gym(Workshop[BossScenario]):
    """One build's partners. Those that measure a policy are not those that it learned beside."""

    def simulator(self, styles: Sequence[int]) -> Sparring:
        seed = derive_seed("build", self.seed, "learn", *styles)
        partners = generate_partners(self.scenario, np.resize(styles, _BATCH).tolist(), seed)
        return Sparring(self.scenario, partners, seed + 1)

    @cached_property
    def _judges(self) -> Records:
        """[style, partner], with NO_STYLE last."""
        styles = np.repeat([*self.styles, NO_STYLE], _PARTNERS_PER_STYLE).tolist()
        partners = generate_partners(
            self.scenario, styles, derive_seed("build", self.seed, "judge")
        )
        return partners.reshape(-1, _PARTNERS_PER_STYLE)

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
        care = min(1.0, self.scenario.learning.steps_per_style / _STEPS_WORTH_FULL_TRIALS)
        shape, fights = (options, len(styles)), max(2, round(fights * care))
        seeds = derive_seeds(fights, "build", self.seed, purpose)
        won, merit = np.zeros(shape), np.zeros(shape)
        seen = np.zeros((*shape, context_count(self.scenario), len(self.scenario.abilities)))
        every_fight = np.indices((*shape, fights)).reshape(3, -1)
        for first in range(0, every_fight.shape[1], _TRIAL_BATCH):
            option, style, number = every_fight[:, first : first + _TRIAL_BATCH]
            partners = self._judges[np.array(styles)[style], number % _PARTNERS_PER_STYLE]
            team = Team(
                Fights(self.scenario, len(option), Engine(compiled=True)), make_ally(option)
            )
            team.begin(seeds[number])
            while not team.fights.over.all():
                contexts, done = team.fights.sight.contexts, team.step(partners)
                used = done < seen.shape[-1]
                cells = np.ravel_multi_index((option, style, contexts, done), seen.shape, "clip")
                np.add.at(seen.reshape(-1), cells[used], 1.0)
                self.progress.advance(len(option))
            wins, scores, _ = team.fights.results()
            np.add.at(won, (option, style), wins / fights)
            np.add.at(merit, (option, style), (wins + scores / _SCORE_PER_WIN) / fights)
        return Trial(won, merit, seen)
