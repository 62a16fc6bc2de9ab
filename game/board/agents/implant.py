"""The IMPLANT allies of a board, which value their options by a search.

The MDP's set holds the abilities that are best by the value of the board, beside a stranger. The
POMDP's holds those that are best beside the player that the ally believes in. The integrator picks
an ability, and the ally uses it in the best way that the search has found.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.implant.advisers import Advice
from ai.implant.agent import Decision
from ai.implant.integrator import optimal_set
from ai.implant.tap import NO_ACTION
from ai.records import Table
from game.ally.implant import ImplantAlly
from game.ally.reasons import Plan, Reasons
from game.board.agents.beliefs import DeducingPartner, SearchPartner
from game.board.agents.reporting import forecasting, weighed
from game.board.agents.search import Effort, Search, Valued
from game.board.agents.simulator import SeenTurn
from game.board.compiling import ally_abilities
from game.board.env import BoardObservation
from game.board.model import AllySetup
from game.board.records.insight import Insight, SearchReasons
from game.board.rules.structs import Board
from game.core.agent import Memory
from game.core.env import Feedback
from game.core.jobs.job import Slices, finished
from game.core.rules.engine import NONE, stacked

_TOLERANCE = 0.2  # Points. An optimal set holds the abilities this near to the best.


class Efforts(NamedTuple):
    mdp: Effort
    pomdp: Effort
    both: Effort  # An ally with no model of the player has one search to make.


# By the number of abilities in the player's turn. With two there are about seven times as many
# replies, and finals do not win more fights, so all the effort goes to glances.
_EFFORTS = {
    1: Efforts(Effort(210, 0), Effort(320, 550), Effort(530, 600)),
    2: Efforts(Effort(700, 0), Effort(1500, 0), Effort(4000, 0)),
}


@dataclass(frozen=True)
class Searched:
    """A turn's options, valued with no model of the player and with the ally's."""

    uninformed: Valued
    informed: Valued  # The same again, for an ally that has no model.
    simulations: Ints  # In all, for each fight.


class _Policies:
    """The `ImplantAgent`'s world and adviser. An ability is worth as much as its best use."""

    def look_up(self, states: Searched) -> Floats:
        """A set-up that no stranger could finish is taken to be no better than waiting."""
        values = states.uninformed.values.max(axis=1)
        return np.where(np.isfinite(values), values, values[:, :1] - 2 * _TOLERANCE)

    def advise(self, belief_state: Floats, states: Searched, legal: Flags) -> Advice:
        values = states.informed.values.max(axis=1)
        return Advice(optimal_set(values, legal, _TOLERANCE), values)


class BoardAlly(ImplantAlly[BoardObservation]):
    source = "search"
    credited_turns = 1  # The player acts second, so a set-up pays on the same turn.

    def __init__(self, setup: AllySetup, kind: type[SearchPartner] = DeducingPartner) -> None:
        self._scenario, self._network = setup.scenario, setup.model.values
        self._beliefs, policies = kind(setup), _Policies()
        names, adviser = ("wait", *setup.scenario.ally.abilities), policies if kind.use else None
        super().__init__(self._beliefs, names, setup.scenario.online, policies, _TOLERANCE, adviser)
        self.use = kind.use
        self._boards: dict[int, Table[Board]] = {}  # Each fight's, as the ally last saw it.
        self._unlearned: deque[tuple[int, SeenTurn]] = deque()
        self._ready: Searched | None = None  # For the coming turn, once it has thought.
        self._last: Searched | None = None  # The search that it last acted on,
        self._taken = np.full(setup.count, NONE, np.int64)  # and the options that it then took.
        self._insights: dict[int, Insight] = {}

    def begin(self, seeds: Ints, fights: Ints) -> None:
        finished(self._learning())
        super().begin(seeds, fights)
        self._ready = None

    def think(self, observation: BoardObservation) -> Slices[None]:
        if self._ready is None:
            yield from self.watch(observation)
            self._ready = yield from self._searching(observation)

    def watch(self, observation: BoardObservation) -> Slices[None]:
        yield from self._learning()
        self.partner.look(observation)
        for fight in np.flatnonzero(observation.playing).tolist():
            self._boards[fight] = observation.boards[fight : fight + 1]

    def act(self, observation: BoardObservation) -> Ints:
        finished(self.think(observation))
        return self._choose(observation)

    def observe(self, feedback: Feedback) -> None:
        """Learning takes simulations, so it is left until the ally next thinks."""
        super().observe(feedback)
        assert feedback.events is not None
        self._ready = None
        for fight in np.flatnonzero(feedback.played).tolist():
            if (board := self._boards.pop(fight, None)) is not None:
                option, reply, *_ = feedback.of_fight(fight)
                turn = SeenTurn(board, option, reply, feedback.events(fight))
                self._unlearned.append((fight, turn))

    def reasoning(self, fights: Ints) -> Slices[None]:
        yield from self._learning()
        for fight in fights.tolist():
            yield from self._insight(fight)

    def reasons(self, fights: Ints) -> Sequence[Reasons]:
        finished(self._learning())
        pairs = zip(super().reasons(fights), fights.tolist(), strict=True)
        return [
            SearchReasons(each.reading, each.plan, finished(self._insight(n))) for each, n in pairs
        ]

    def memory(self) -> Memory:
        finished(self._learning())
        return super().memory()

    def recall(self, memory: Memory, fights: Ints) -> None:
        finished(self._learning())
        super().recall(memory, fights)
        self._ready = None

    def _learning(self) -> Slices[None]:
        while self._unlearned:
            yield from self._beliefs.learning(*self._unlearned.popleft())

    def _searching(self, observation: BoardObservation) -> Slices[Searched]:
        beliefs, playing = self._beliefs, observation.playing
        search = Search(
            beliefs.simulator, observation.boards, playing, ally_abilities(self._scenario)
        )
        yield
        efforts, imagined = _EFFORTS[self._scenario.player.uses], len(beliefs.strangers)
        players = stacked([beliefs.strangers] * len(playing))
        players["chance"][np.repeat(~playing, imagined)] = 0
        if self.use:
            players["uses"][:] = 1
        effort = efforts.mdp if self.use else efforts.both
        informed = uninformed = yield from search.valuing(players, self._network, effort)
        spent = uninformed.simulations
        if self.use:
            for fight in np.flatnonzero(playing).tolist():
                rows = np.arange(imagined) + fight * imagined
                np.asarray(players)[rows] = beliefs.imagined(fight)
            informed = yield from search.valuing(players, self._network, efforts.pomdp)
            spent = spent + informed.simulations
        return Searched(uninformed, informed, spent)

    def _choose(self, observation: BoardObservation) -> Ints:
        assert self._ready is not None
        searched, self._ready = self._ready, None
        options, values = searched.informed.options, searched.informed.values
        abilities = self._decide(searched, options[:, 0] != NONE, observation.turns)
        fights = np.arange(len(abilities))
        chosen = options[fights, values[fights, :, abilities].argmax(axis=1), abilities]
        self._last, self._taken, self._insights = searched, chosen, {}
        return chosen

    def _plan(self, decision: Decision, fight: int) -> Plan | None:
        return None if decision.actions[fight] == NO_ACTION else super()._plan(decision, fight)

    def _insight(self, fight: int) -> Slices[Insight]:
        beliefs = self._beliefs
        if fight in self._insights and fight in self._boards:
            return self._insights[fight]
        notices = beliefs.temperaments[fight].notices
        insight = Insight(beliefs.belief(fight).relics, notices, beliefs.clues(fight))
        if self._last is None or fight not in self._boards or self._taken[fight] == NONE:
            return insight
        option = int(self._taken[fight])
        expected, payoff, finish = yield from forecasting(
            self._scenario, beliefs, fight, self._boards[fight], option
        )
        self._insights[fight] = replace(
            insight,
            expected=expected,
            payoff=payoff,
            finish=finish,
            options=weighed(self._scenario, self._last.informed, fight, option),
            simulations=int(self._last.simulations[fight]),
        )
        return self._insights[fight]
