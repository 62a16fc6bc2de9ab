"""Plays a study's fights. Every agent meets the same seeds, and every round is kept."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Self

import numpy as np

from ai.chance import derive_seed
from game.core.agent import Agent, AgentSetup, AgentSpec, ModelT
from game.core.game import Game
from game.core.jobs.progress import Progress
from game.core.models.building import ScenarioT
from game.core.players.lineup import Entry, Player
from game.core.rules.engine import COMPILED
from game.core.session import AnySession, Round, Session
from game.lab.findings import Sample, Study
from game.lab.roster import Roster
from game.storage.errors import InputWarning

FULL_ROUNDS = 1000

AnySpec = AgentSpec[Any, Any, Any]
Watcher = Callable[[AnySession], object]  # It is called after every turn.


class NotApplicableError(Exception):
    """A part of a study cannot be run in this scenario. The message says why."""


def effort_for(rounds: int) -> float:
    """The share of the full work. A run with few rounds also builds and searches less."""
    return min(1.0, rounds / FULL_ROUNDS)


def experiment_seeds(seed: int, count: int) -> range:
    """Seeds that no build uses. Each can be given to `watch --seed`."""
    first = derive_seed("experiment", seed) % 10**12
    return range(first, first + count)


@dataclass(frozen=True)
class Bench(Generic[ScenarioT, ModelT]):
    """Plays fights under one condition, and adds their rounds to the study.

    An agent is given by its name or its spec, and a bot by its name or as an `Entry`.
    """

    game: Game[ScenarioT, ModelT, Any, Any]
    roster: Roster
    seed: int
    rounds: int
    study: Study
    progress: Progress
    condition: str = "main"

    @property
    def scenario(self) -> ScenarioT:
        return self.game.scenario

    @property
    def model(self) -> ModelT:
        return self.game.model

    @property
    def effort(self) -> float:
        return effort_for(self.rounds)

    def under(
        self,
        condition: str,
        scenario: ScenarioT | None = None,
        model: ModelT | None = None,
        **changes: Any,
    ) -> Self:
        """A bench for another condition, whose name labels its rounds in the CSV."""
        game = replace(self.game, scenario=scenario or self.scenario, model=model or self.model)
        return replace(self, condition=condition, game=game, **changes)

    def seeds(self, count: int) -> list[int]:
        return list(experiment_seeds(self.seed, count))

    def agent(self, agent: str | AnySpec) -> AnySpec:
        return self.game.mode.agents_in(self.scenario)[agent] if isinstance(agent, str) else agent

    def agents(self) -> list[AnySpec]:
        """The built-in agents. Of several that play alike, only the last in the table is listed."""
        specs = self.game.mode.agents_in(self.scenario).values()
        return list({spec.make: spec for spec in specs}.values())

    def entry(self, bot: str | Entry) -> Entry:
        return Entry.of(self.roster.players[bot]) if isinstance(bot, str) else bot

    def main_bots(self) -> list[str]:
        if not self.roster.main:
            raise NotApplicableError("no bot fits this scenario")
        return self.roster.main

    def fitting(self, bots: Sequence[str]) -> list[str]:
        """The bots among these that fit the scenario. A note in the report names the others."""
        fitting = self.roster.fitting(bots)
        if others := [bot for bot in bots if bot not in fitting]:
            self.study.note(
                f"These shipped bots do not fit this scenario, so they and the targets that need "
                f"them are left out: {', '.join(others)}."
            )
        return fitting

    def require(self, bots: Sequence[str]) -> None:
        if missing := [bot for bot in bots if not self.roster.fitting([bot])]:
            raise NotApplicableError(
                f"it needs shipped bots that do not fit this scenario ({', '.join(missing)})"
            )

    def changes(self, pairs: Iterable[tuple[str, str]], turn: int) -> dict[tuple[str, str], Entry]:
        """For each pair of bots, a player who changes from the first to the second on this turn.

        There are none if the turn is past the turn limit.
        """
        players, limit = self.roster.players, self.scenario.turn_limit
        entries = {
            (old, new): Entry(f"{old}:{new}@{turn}", {1: players[old], turn: players[new]})
            for old, new in pairs
        }
        if entries and turn > limit:
            self.warn(
                f"A change of style on turn {turn} never comes, since the turn limit is {limit}, "
                "so what depends on it is left out."
            )
            return {}
        return entries

    def warn(self, message: str) -> None:
        """Give a warning now, and a note in the report."""
        warnings.warn(message, InputWarning, stacklevel=1)
        self.study.note(message)

    def session(
        self,
        agent: str | AnySpec,
        bots: Sequence[str | Entry],
        seeds: Sequence[int],
        trace: bool = False,
    ) -> AnySession:
        lineup = [self.entry(bot) for bot in bots]
        return Session(self.game.between(self.agent(agent), lineup), seeds, COMPILED, trace=trace)

    def play(
        self,
        agent: str | AnySpec,
        bot: str | Entry,
        count: int | None = None,
        watch: Watcher | None = None,
    ) -> Round:
        """Play one fight for each seed, each with a fresh memory."""
        session = self.session(agent, [bot], self.seeds(count or self.rounds))
        return self.series(session, watch)[0]

    def play_custom(
        self,
        agent: str | AnySpec,
        name: str,
        make: Callable[[AnySession, AgentSetup[ScenarioT, ModelT]], Agent[Any, Any]],
    ) -> Round:
        """As `play`, for a player that is written in code, and that may read the session."""
        session = self.session(agent, [], self.seeds(self.rounds))
        session.lineup = [Entry.of(Player(name, partial(make, session)))]
        return self.series(session)[0]

    def series(self, session: AnySession, watch: Watcher | None = None) -> list[Round]:
        """Play a round for each entry of the session's lineup, with one memory for each seed."""

        def on_turn() -> None:
            self.progress.check()
            if watch:
                watch(session)

        played = []
        for _ in session.lineup:
            played.append(session.play_round(on_turn))
            bare, agent = replace(played[-1], traces=[]), session.agent.name
            sample = Sample(self.condition, agent, session.rounds, session.seeds, bare)
            self.study.samples.append(sample)
        return played

    def grid(
        self, agents: Sequence[str | AnySpec], bots: Sequence[str | Entry] | None = None
    ) -> "Grid":
        """Play every agent with every bot. By default the bots are the main ones."""
        chosen = self.main_bots() if bots is None else bots
        named = {bot if isinstance(bot, str) else bot.name: bot for bot in chosen}
        return Grid(
            (spec.name, {name: self.play(spec, bot) for name, bot in named.items()})
            for spec in map(self.agent, agents)
        )


AnyBench = Bench[Any, Any]


class Grid(dict[str, dict[str, Round]]):
    """Rounds by agent, then by bot. A mean is over the given bots, or by default over all."""

    def wins(self, agent: str, bots: Sequence[str] | None = None) -> float:
        return float(np.mean([self[agent][bot].won.mean() for bot in bots or self[agent]]))

    def score(self, agent: str, bots: Sequence[str] | None = None) -> float:
        return float(np.mean([self[agent][bot].scores.mean() for bot in bots or self[agent]]))


@dataclass(frozen=True)
class Plan:
    """A study's parts, which are run in order."""

    name: str
    title: str
    parts: Mapping[str, Callable[[AnyBench], None]]
    figures: Sequence[str]  # The files of its charts, so that they can be checked before the work.

    def run(self, bench: AnyBench) -> None:
        for fault in bench.roster.faults:
            bench.warn(f"One of the scenario's bots is left out: {fault}")
        bench.progress.total = len(self.parts)
        for name, part in self.parts.items():
            bench.progress.stage = name
            try:
                part(bench)
            except NotApplicableError as reason:
                bench.study.note(f'The part "{name}" is skipped: {reason}.')
            bench.progress.advance(1)
