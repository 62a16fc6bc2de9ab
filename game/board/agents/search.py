"""Values each of the ally's options by the replies that it expects.

    Q(option) = E[reward of the turn] + V(E[features of the board at its end])

The expectations are over the players that it imagines, and over their replies. V is the network
that `build_model` learns. There are too many pairs of option and reply to play them all, so:

1. Each player's best few moves go on a shortlist, and so do those that would finish each set-up.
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
from game.board.agents.simulator import AT_ONCE, Simulator
from game.board.model import POINTS
from game.board.rules import lookahead
from game.board.rules.features import FEATURES
from game.board.rules.listing import MOST_MOVES
from game.board.rules.lookahead import SLOTS, Hypothesis
from game.board.rules.shortlists import propose_set_ups, shortlist_replies
from game.board.rules.structs import Board, is_physical
from game.core.jobs.job import Slices, finished
from game.core.rules.engine import NONE

WAYS = 12  # The most ways of using each ability that are considered.
_SHORTLIST = 6
_SAMPLES = 4  # Of each player's replies to a finalist, that are played to the end of the turn.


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
    """The search of one turn, in a batch of fights."""

    def __init__(
        self,
        simulator: Simulator,
        boards: Table[Board],
        playing: Flags,
        abilities: Ints,
        ways: int = WAYS,
    ) -> None:
        self._simulator, self._boards = simulator, boards
        self._abilities, self._slots = abilities, 1
        if any(is_physical(simulator.rules[0].abilities[number]) for number in abilities):
            self._slots = SLOTS
        self._options = np.full((len(boards), ways, len(abilities)), NONE, np.int64)
        simulator.run(lookahead.list_options, boards, playing, abilities, self._options)

    def valuing(
        self, players: Table[Hypothesis], network: ValueNetwork, effort: Effort
    ) -> Slices[Valued]:
        """Value the options beside these players.

        `players` has the same number of rows for each fight, and an unused row has a chance of 0.
        """
        fights, held = len(self._boards), self._simulator.engine.hold(players)
        imagined = np.count_nonzero(players["chance"].reshape(fights, -1), axis=1).clip(1)
        options, shortlists, replies = yield from self._shortlisting(held)
        glance_cost = imagined * (_SHORTLIST * min(2, self._slots) + 1)
        final_cost = replies + imagined * _SAMPLES
        options = _best_ways(options, effort.glances // glance_cost)
        glanced = yield from self._expecting(held, shortlists, 1, options, glance_cost)
        values, count = POINTS * network.values(glanced), glanced.legal.sum(axis=1)

        finals = np.minimum(effort.finals // final_cost, count)
        if finals.any():
            ranked = np.argsort(-values, axis=1, kind="stable")
            best = np.arange(fights)[:, None], ranked[:, : finals.max()]
            finalists = np.where(np.arange(finals.max()) < finals[:, None], options[best], NONE)
            every_reply = shortlists[..., :0].copy()  # No shortlists.
            closer = yield from self._expecting(held, every_reply, _SAMPLES, finalists, final_cost)
            values[best] = np.where(closer.legal, POINTS * network.values(closer), values[best])
        shape = fights, -1, len(self._abilities)
        spent = replies + count * glance_cost + finals * final_cost
        return Valued(options.reshape(shape), values.reshape(shape), spent)

    def glance(self, players: Table[Hypothesis]) -> tuple[Ints, Options]:
        """Every option and the network's inputs for it, from a glance alone.

        That is quick enough for training.
        """
        options, shortlists, replies = finished(self._shortlisting(players))
        options = options.reshape(len(replies), -1)
        return options, finished(self._expecting(players, shortlists, 1, options, replies))

    def _shortlisting(self, players: Table[Hypothesis]) -> Slices[tuple[Ints, Ints, Ints]]:
        """The options for these players, their shortlists, and each fight's count of replies."""
        simulator, fights = self._simulator, len(self._boards)
        shape = fights, len(players) // fights, self._slots
        lists, uptakes = np.full((*shape, _SHORTLIST), NONE, np.int64), np.zeros(shape)
        options, replies = self._options.copy(), np.zeros(fights, dtype=np.int64)
        given = self._boards, players, lists, uptakes
        first, played, budget = 0, 0, simulator.slice_size(len(players) * MOST_MOVES, AT_ONCE)
        while first < len(players):
            first, played = simulator.run(shortlist_replies, *given, replies, first, played, budget)
            yield
        if self._slots > 1:
            simulator.run(propose_set_ups, *given, self._abilities, options)
        return options, lists, replies

    def _expecting(
        self, players: Table[Hypothesis], shortlists: Ints, samples: int, options: Ints, cost: Ints
    ) -> Slices[Options]:
        """The network's inputs for `options[fight]`. Each takes `cost[fight]` simulations."""
        gains, features = np.zeros(options.shape), np.zeros((*options.shape, FEATURES))
        given, options = (self._boards, players, shortlists, samples), options.copy()
        for part in self._simulator.slices(options.shape[1], max(1, AT_ONCE // cost.sum())):
            outputs = gains[:, part], features[:, part]
            self._simulator.run(lookahead.expect, *given, options[:, part], *outputs)
            yield
        return Options(features, options != NONE, gains / POINTS)


def _best_ways(options: Ints, afforded: Ints) -> Ints:
    """[fight, option]: about `afforded[fight]` options, shared evenly among the abilities."""
    fights, most, abilities = options.shape
    ways = (afforded // abilities).clip(1, most)
    is_kept = np.arange(ways.max())[:, None] < ways[:, None, None]
    return np.where(is_kept, options[:, : ways.max()], NONE).reshape(fights, -1)
