"""The allies that follow a fixed rule. Each keeps a TAP for the overlay, and never uses it."""

import numpy as np

from ai.arrays import Ints
from ai.chance import pick, uniform
from ai.implant.tap import NO_ACTION
from game.ally.reading import ReadingAlly
from game.boss.agents.partner import AllySetup, BossPartner
from game.boss.agents.script import follow_script
from game.boss.env import BossObservation
from game.boss.scenario import BossScenario


class ScriptedAlly(ReadingAlly[BossObservation]):
    def __init__(self, scenario: BossScenario, partner: BossPartner, scripts: Ints) -> None:
        """`scripts` is one script, or one for each fight."""
        super().__init__(partner)
        self._scenario, self._scripts = scenario, scripts

    @classmethod
    def tuned(cls, setup: AllySetup) -> "ScriptedAlly":
        return cls(setup.scenario, BossPartner.of(setup), setup.model.script)

    def _choose(self, observation: BossObservation) -> Ints:
        states, legal = observation.states, observation.legal_abilities
        return follow_script(self._scenario, self._scripts, states, legal)


class RandomAlly(ReadingAlly[BossObservation]):
    def __init__(self, setup: AllySetup) -> None:
        super().__init__(BossPartner.of(setup), setup.seat)

    def _choose(self, observation: BossObservation) -> Ints:
        legal, draws = observation.legal_abilities, uniform(self._seeds, observation.turns)
        return np.where(legal.any(axis=1), pick(legal, draws), NO_ACTION)
