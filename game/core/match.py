"""A match: an agent in each seat of an environment. Whatever plays a turn goes through this."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

from ai.arrays import Flags, Ints
from game.core.agent import Agent, ReasonsT
from game.core.env import Env, Observation, Results, Seat, Step
from game.core.jobs.job import Slices

EnvT = TypeVar("EnvT", bound=Env[Any])
PlayerT = TypeVar("PlayerT", bound=Agent[Any, Any])
_NO_FIGHTS: Ints = np.zeros(0, dtype=np.int64)


class Vacant(Agent[Observation, Any]):
    """A placeholder for a seat whose actions are given to `Match.step`."""

    def act(self, observation: Observation) -> Ints:
        raise TypeError("nobody is in this seat, so its actions must be given")


class Match(Generic[EnvT, PlayerT, ReasonsT]):
    def __init__(self, env: EnvT, player: PlayerT, agent: Agent[Any, ReasonsT]) -> None:
        self.env, self.player, self.agent = env, player, agent
        self._committed: Ints | None = None
        self._uncommitted = _NO_FIGHTS  # The fights that have begun or moved on since the commit.

    def begin(self, seeds: Ints, fights: Ints | None = None) -> None:
        """Start these fights, or all of them. Both seats keep what they have learned."""
        fights = np.arange(self.env.count) if fights is None else fights
        self.env.reset(seeds, fights)
        self.agent.begin(seeds, fights)
        self.player.begin(seeds, fights)
        if len(fights) == self.env.count:
            self._committed = None
        elif self._committed is not None:  # What was announced in the other fights still holds.
            self._uncommitted = np.union1d(self._uncommitted, fights)

    def thinking(self) -> Slices[None]:
        """Do the agent's long work for the coming turn in slices, so that `commit` is quick."""
        if self._committed is None:
            yield from self.agent.think(self.env.observe(Seat.AGENT))

    def commit(self) -> Ints:
        """The agent's actions for the coming turn.

        The agent commits before the player chooses, so it cannot react to this turn's move.
        """
        if self._committed is None:
            self._committed = self.agent.act(self.env.observe(Seat.AGENT))
        elif len(self._uncommitted):
            is_new = np.isin(np.arange(self.env.count), self._uncommitted)
            actions = self.agent.act(self.env.observe(Seat.AGENT).among(is_new))
            self._committed = np.where(is_new, actions, self._committed)
        self._uncommitted = _NO_FIGHTS
        return self._committed

    def announced(self) -> Ints | None:
        """The agent's actions for the coming turn, if the player is shown them."""
        return self.commit() if self.env.announces else None

    def step(
        self,
        player_actions: Ints | None = None,
        agent_actions: Ints | None = None,
        among: Flags | None = None,
    ) -> Step:
        """Play a turn of every fight, or only of those `among` them.

        A seat whose actions are not given chooses its own.
        """
        env = self.env
        if agent_actions is None:
            agent_actions = self.commit()
        if player_actions is None:
            seen = env.observe(Seat.PLAYER, agent_actions if env.announces else None)
            player_actions = self.player.act(seen if among is None else seen.among(among))
        step = env.step(player_actions, agent_actions, among)
        if among is None:
            self._committed = None
        else:
            self._uncommitted = np.flatnonzero(among)
        self.agent.observe(env.feedback(step, Seat.AGENT))
        self.player.observe(env.feedback(step, Seat.PLAYER))
        return step

    def play(self, seeds: Ints, on_turn: Callable[[], object] = lambda: None) -> Results:
        """Play whole fights, and return the results for the agent's side."""
        self.begin(seeds)
        while not self.env.over.all():
            self.step()
            on_turn()
        return self.env.results()
