"""Values each of the ally's options by the replies that it expects.

    Q(option) = E[reward of the turn] + V(E[features of the board at its end])

The expectations are over the players that it imagines, and over their replies. V is the network
that `build_model` learns. There are too many pairs of option and reply to play them all, so:

1. Each player's best few moves go on a shortlist.
2. Each option gets a glance, in which the player replies from that shortlist.
3. The options that then look best are finalists, and meet every reply.

The effort is counted in simulated turns, so a search gives the same result on any machine.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.records import Table
from ai.values.network import Options, ValueNetwork
from game.board.agents.simulator import Simulator
from game.board.model import POINTS
from game.board.rules import lookahead
from game.board.rules.features import FEATURES
from game.board.rules.lookahead import Hypothesis
from game.board.rules.structs import Board
from game.core.jobs.job import Slices, finished
from game.core.rules.engine import NONE

WAYS = 12  # Of using each ability, at most.
_SHORTLIST = 6
_SAMPLES = 4  # Of each player's replies to a finalist, that are played to the end of the turn.
_SLICE = 130  # Simulations between two pauses, with no compiler.


class Effort(NamedTuple):
    """Simulated turns, for one decision."""

    glances: int
    finals: int


@dataclass(frozen=True)
class Valued:
    """By [fight, way, ability]."""

    options: Ints
    values: Floats  # In points. It is −inf where there is no option, or no effort was left for it.
    simulations: Ints  # For each fight.


class Search:
    """Of one turn, in a batch of fights."""

    def __init__(
        self,
        simulator: Simulator,
        boards: Table[Board],
        playing: Flags,
        abilities: Ints,
        ways: int = WAYS,
    ) -> None:
        self._simulator, self._boards = simulator, boards
        self.options = np.full((len(boards), ways, len(abilities)), NONE)
        simulator.run(lookahead.list_options, boards, playing, abilities, self.options)

    def valuing(
        self, players: Table[Hypothesis], network: ValueNetwork, effort: Effort
    ) -> Slices[Valued]:
        """`players` has the same number of rows for each fight. A spare row has no chance."""
        fights, held = len(self._boards), self._simulator.engine.hold(players)
        imagined = np.count_nonzero(players["chance"].reshape(fights, -1), axis=1).clip(1)
        shortlists, replies = self._shortlists(held)
        glance_cost, final_cost = imagined * (_SHORTLIST + 1), replies + imagined * _SAMPLES
        yield

        options = self._best_ways(effort.glances // glance_cost)
        glanced = yield from self._expecting(held, shortlists, 1, options, glance_cost)
        values, count = POINTS * network.values(glanced), glanced.legal.sum(axis=1)

        finals = np.minimum(effort.finals // final_cost, count)
        if finals.any():
            best = (
                np.arange(fights)[:, None],
                np.argsort(-values, axis=1, kind="stable")[:, : finals.max()],
            )
            finalists = np.where(np.arange(finals.max()) < finals[:, None], options[best], NONE)
            every_reply = np.zeros((*shortlists.shape[:2], 0), dtype=np.int64)  # No shortlists.
            closer = yield from self._expecting(held, every_reply, _SAMPLES, finalists, final_cost)
            values[best] = np.where(closer.legal, POINTS * network.values(closer), values[best])
        shape = fights, -1, self.options.shape[2]
        spent = replies + count * glance_cost + finals * final_cost
        return Valued(options.reshape(shape), values.reshape(shape), spent)

    def glance(self, players: Table[Hypothesis]) -> Options:
        """At every option, with no network. This much is quick enough to learn from."""
        shortlists, replies = self._shortlists(players)
        options = self.options.reshape(len(replies), -1)
        return finished(self._expecting(players, shortlists, 1, options, replies))

    def _best_ways(self, afforded: Ints) -> Ints:
        """[fight, option]: about so many for each fight, shared evenly among the abilities."""
        fights, most, abilities = self.options.shape
        ways = (afforded // abilities).clip(1, most)
        is_kept = np.arange(ways.max())[:, None] < ways[:, None, None]
        return np.where(is_kept, self.options[:, : ways.max()], NONE).reshape(fights, -1)

    def _shortlists(self, players: Table[Hypothesis]) -> tuple[Ints, Ints]:
        """Also returns how many replies the players of each fight have in all."""
        fights = len(self._boards)
        shortlists = np.full((fights, len(players) // fights, _SHORTLIST), NONE)
        replies = np.zeros(fights, dtype=np.int64)
        self._simulator.run(lookahead.shortlist_replies, self._boards, players, shortlists, replies)
        return shortlists, replies

    def _expecting(
        self, players: Table[Hypothesis], shortlists: Ints, samples: int, options: Ints, cost: Ints
    ) -> Slices[Options]:
        """The network's inputs for `options[fight]`, each of which takes `cost[fight]`."""
        gains, features = np.zeros(options.shape), np.zeros((*options.shape, FEATURES))
        given, options = (self._boards, players, shortlists, samples), options.copy()
        for part in self._simulator.slices(options.shape[1], max(1, _SLICE // cost.sum())):
            outputs = gains[:, part], features[:, part]
            self._simulator.run(lookahead.expect, *given, options[:, part], *outputs)
            yield
        return Options(features, options != NONE, gains / POINTS)
