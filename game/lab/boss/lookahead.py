"""A boss-fight player who searches ahead, to measure what skill is worth.

It tries each of its actions in rollouts, in which it goes on as a given bot would and the ally
keeps its present belief. It knows what the screen shows, the ally's announced move included, and
its rollouts have dice of their own.
"""

from dataclasses import replace

import numpy as np

from ai.arrays import Floats, Ints
from ai.implant.tap import NO_ACTION
from game.boss.agents.implant import style_values
from game.boss.agents.reading import Setup
from game.boss.env import BossEnv, BossObservation
from game.core.agent import Agent
from game.core.env import Seat
from game.core.lineup import Player
from game.core.session import AnySession

DEPTH = 6
_ROLLOUTS = 3  # For each action.
_AT_ONCE = 50  # Real fights whose rollouts share a batch.


class Lookahead(Agent[BossObservation, None]):
    def __init__(self, rollout_bot: Player, seed: int, session: AnySession, setup: Setup) -> None:
        self._session, self._random = session, np.random.default_rng(seed)
        self._shape = (_AT_ONCE, len(session.match.env.actions(Seat.PLAYER)), _ROLLOUTS)
        count = int(np.prod(self._shape))
        self._rollouts = BossEnv(setup.scenario, count, setup.engine)
        self._bot = rollout_bot.make(replace(setup, count=count))
        self._adviser, self._styles = style_values(setup.model), len(setup.scenario.styles)

    def act(self, observation: BossObservation) -> Ints:
        assert observation.announced is not None
        chosen, playing = np.zeros_like(observation.announced), np.flatnonzero(observation.playing)
        hypotheses = np.zeros((len(chosen), self._styles + 1))
        hypotheses[playing] = self._hypotheses(playing)
        for first in range(0, len(playing), _AT_ONCE):
            which = np.resize(playing[first : first + _AT_ONCE], _AT_ONCE)
            chosen[which] = self._returns(which, hypotheses, observation.announced).argmax(axis=1)
        return chosen

    def _hypotheses(self, fights: Ints) -> Floats:
        """The ally's probability of each style, and last that of none, as the overlay has them."""
        readings = [reasons.reading for reasons in self._session.reasons(fights) if reasons]
        beliefs = np.array([list(reading.belief.values()) for reading in readings])
        styleless = np.array([[reading.styleless] for reading in readings])
        return np.hstack([beliefs - styleless / self._styles, styleless])

    def _returns(self, which: Ints, hypotheses: Floats, announced: Ints) -> Floats:
        """[fight, action]: the mean sum of the rewards of the turns that follow."""
        place, action, rollout = np.indices(self._shape).reshape(3, -1)
        env, source = self._rollouts, which[place]
        seeds = self._random.integers(1 << 62, size=(2, _AT_ONCE, _ROLLOUTS))[:, place, rollout]
        env.branch_from(self._session.match.env, source, seeds)
        returns = env.step(action, announced[source]).rewards[Seat.PLAYER]
        for _ in range(DEPTH - 1):
            seen = env.observe(Seat.AGENT)
            advised = self._adviser.advise(hypotheses[source], seen.states, seen.legal).actions
            moves = np.where(advised.any(axis=1), advised.argmax(axis=1), NO_ACTION)
            returns += env.step(self._bot.act(env.observe(Seat.PLAYER)), moves).rewards[Seat.PLAYER]
        return returns.reshape(self._shape).mean(axis=2)
