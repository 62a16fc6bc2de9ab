"""The player's seat, in which bots and agents may take over from each other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats, Ints
from game.core.agent import Agent, AgentSetup, Memory, TruePlayer
from game.core.env import Env, Feedback, Observation, Seat
from game.core.players.lineup import Entry, Player
from game.core.rules.engine import NONE


class Seating(Agent[Observation, None]):
    """Passes each turn to whoever the lineup has in the seat. With no lineup, a person plays."""

    def __init__(self, env: Env[Any], setup: AgentSetup[Any, Any]) -> None:
        self._env, self._setup, self._styles = env, setup, len(setup.scenario.styles)
        self._agents: dict[Player, Agent[Any, Any]] = {}  # Each lasts for as long as the match.
        self._lineup: Sequence[Entry] = ()
        self._entries = np.zeros(env.count, dtype=np.int64)
        self._acted: list[tuple[Player, Flags]] = []

    def face(self, agent: Agent[Any, Any]) -> None:
        """Whoever is seated from now on may look at this agent's overlay."""
        self._setup = replace(self._setup, overlay=agent.reasons)

    def seat(self, lineup: Sequence[Entry]) -> None:
        """Use this lineup from the coming turn on.

        Every fight has its first entry, until `assign` gives it another.
        """
        self._lineup, self._entries[:] = lineup, 0
        for entry in lineup:
            for player in entry.players.values():
                if player not in self._agents:
                    # An oracle in the player's seat is told nothing of the other seat.
                    setup = replace(self._setup, seat=Seat.PLAYER, true_style=self._even_mixes)
                    self._agents[player] = player.make(setup)

    def assign(self, entries: Ints, fights: Ints) -> None:
        self._entries[fights] = entries

    def true_style(self) -> Floats:
        """[fight, style]: the mix of whoever is playing, or an even one if no file gives it."""
        mixes = self._even_mixes()
        for player, fights in self._now_playing():
            if player.style_mix is not None:
                mixes[fights] = player.style_mix
        return mixes

    def true_players(self) -> list[TruePlayer]:
        files = {
            int(n): each.file
            for each, fights in self._now_playing()
            for n in np.flatnonzero(fights)
        }
        return [TruePlayer(self._env.carried(n), files.get(n)) for n in range(self._env.count)]

    def begin(self, seeds: Ints, fights: Ints) -> None:
        for player in dict.fromkeys(p for entry in self._lineup for p in entry.players.values()):
            self._agents[player].begin(seeds, fights)
        self.equip()

    def equip(self) -> None:
        """Whoever plays the coming turn takes their weapon, before the board is shown."""
        for player, fights in self._now_playing():
            if player.weapon_class != NONE:
                self._env.equip(player.weapon_class, np.flatnonzero(fights & ~self._env.over))

    def act(self, observation: Observation) -> Ints:
        actions, self._acted = np.zeros(self._env.count, dtype=np.int64), self._now_playing()
        for player, fights in self._acted:
            np.copyto(actions, self._agents[player].act(observation.among(fights)), where=fights)
        return actions

    def observe(self, feedback: Feedback) -> None:
        for player, fights in self._acted:
            self._agents[player].observe(feedback._replace(played=feedback.played & fights))
        self._acted = []
        if any(len(entry.players) > 1 for entry in self._lineup):
            self.equip()

    def recall(self, memory: Memory, fights: Ints) -> None:
        for agent in self._agents.values():
            agent.recall(memory, fights)

    def _even_mixes(self) -> Floats:
        return np.full((self._env.count, self._styles), 1 / self._styles)

    def _now_playing(self) -> list[tuple[Player, Flags]]:
        """Who plays the coming turn, and in which fights."""
        playing = []
        for number, entry in enumerate(self._lineup):
            unfilled = self._entries == number
            for turn, player in reversed(entry.players.items()):
                fights = unfilled & (self._env.turns + 1 >= turn)
                unfilled &= ~fights
                if fights.any():
                    playing.append((player, fights))
        return playing


def names_a_style(mixes: Floats) -> Flags:
    """[fight, 1]: whether each mix is uneven. An even one tells an oracle nothing."""
    return np.ptp(mixes, axis=-1, keepdims=True) > 1e-9
