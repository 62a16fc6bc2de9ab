"""A stand-in for a player as an agent, and endless duels against it to learn from."""

from typing import Any

import numpy as np

from ai.arrays import Floats, Ints
from ai.cdms.stand_in import StandIn
from ai.chance import pick
from game.core.agent import Agent
from game.core.engine import COMPILED
from game.core.env import Seat, Step
from game.core.training import Episodes
from game.duel.counters.counter import counter_states
from game.duel.env import DuelEnv, DuelObservation
from game.duel.scenario import DuelScenario

BATCH = 1000


class StandInAgent(Agent[DuelObservation, Any]):
    def __init__(self, stand_in: StandIn, seed: int) -> None:
        self._stand_in, self._random = stand_in, np.random.default_rng(seed)

    def act(self, observation: DuelObservation) -> Ints:
        leaves = self._stand_in.leaves(observation.cues(observation.seat))
        chances = self._stand_in.chances(leaves, observation.legal)
        return pick(chances, self._random.random(len(chances)))


class CounterEpisodes(Episodes[DuelObservation]):
    def __init__(
        self, scenario: DuelScenario, stand_in: StandIn, damage_worth: float, seed: int
    ) -> None:
        """`damage_worth` is that of a point of damage dealt, beside a point of health kept."""
        self._scenario, self._stand_in = scenario, stand_in
        self._worths = np.array([1.0, -damage_worth])
        env = DuelEnv(scenario, BATCH, COMPILED)
        super().__init__(env, StandInAgent(stand_in, seed), seed, ends=False)

    def _states(self, observation: DuelObservation) -> Ints:
        leaves = self._stand_in.leaves(observation.cues(Seat.PLAYER))
        return counter_states(self._scenario, observation, leaves)

    def _play(self, actions: Ints) -> tuple[Step, Floats]:
        before = self._env.observe(Seat.AGENT).healths
        step, _ = super()._play(actions)
        return step, (self._env.observe(Seat.AGENT).healths - before) @ self._worths
