"""The allies that follow a fixed rule. Each keeps a TAP for the overlay, and never uses it."""

import numpy as np

from ai.arrays import Flags, Ints
from ai.chance import pick, uniform
from ai.implant.belief import BeliefFilter
from ai.implant.tap import NO_ACTION
from game.boss.agents.reading import ReadingAlly, Setup, own_seeds, player_model
from game.boss.agents.script import follow_script
from game.boss.env import BossObservation
from game.boss.scenario import BossScenario


class ScriptedAlly(ReadingAlly):
    def __init__(
        self, scenario: BossScenario, count: int, belief_filter: BeliefFilter, scripts: Ints
    ) -> None:
        """`scripts` is one script, or one for each fight."""
        super().__init__(scenario, count, belief_filter)
        self._scripts = scripts

    @classmethod
    def tuned(cls, setup: Setup) -> "ScriptedAlly":
        belief_filter = player_model(setup.scenario, setup.model.likelihood)
        return cls(setup.scenario, setup.count, belief_filter, setup.model.script)

    def _choose(self, observation: BossObservation, legal: Flags) -> Ints:
        return follow_script(self._scenario, self._scripts, observation.states, legal)


class RandomAlly(ReadingAlly):
    def __init__(self, setup: Setup) -> None:
        belief_filter = player_model(setup.scenario, setup.model.likelihood)
        super().__init__(setup.scenario, setup.count, belief_filter)
        self._seat, self._seeds = setup.seat, np.zeros(setup.count, dtype=np.int64)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._seeds[fights] = own_seeds(seeds, self._seat)

    def _choose(self, observation: BossObservation, legal: Flags) -> Ints:
        luck = uniform(self._seeds, observation.turns)
        return np.where(legal.any(axis=1), pick(legal, luck), NO_ACTION)
