"""`evaluate`: agents with bots on paired seeds, over one or more builds of the model."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats
from ai.intervals import wilson
from ai.records import Table
from game.core.agent import ModelPart
from game.core.compare.comparison import measured
from game.core.compare.measures import SCORE, WINS
from game.core.jobs.parallel import ALL_CORES
from game.core.models.finding import with_parts
from game.core.players.bots import BotAgent
from game.core.players.lineup import Entry, Player
from game.core.session import Round
from game.lab.bench import AnyBench, AnySpec
from game.lab.entrants import Entrants
from game.storage.errors import one_line


@dataclass(frozen=True)
class Evaluator:
    """What a mode gives `evaluate`. The defaults are an ally's."""

    one_key_bots: Callable[[AnyBench], Sequence[Entry]]  # Each repeats one action.
    weak_classes: Callable[[AnyBench, AnySpec], Iterator[str]]  # A sentence for each.
    adaptive: str = "implant-plus"  # The agent that models the player,
    blind: str = "implant-blind"  # the one that is as like it as can be but does not,
    others: Sequence[str] = ("scripted-adaptive",)  # and any more that are measured by default.
    is_ally: bool = True  # Whether the agent is on the player's side.
    probes: Sequence[str] = ()  # Agents that `weak_classes` seats as the player.

    def player_wins(self, played: Round) -> Flags:
        return played.won if self.is_ally else played.scores < 0


def bot_entry(name: str, bots: Table[Any]) -> Entry:
    return Entry.of(Player(name, partial(BotAgent.of, bots)))


@dataclass(frozen=True)
class Cell:
    """One agent's series with one bot, on one build of the model."""

    agent: str
    bot: str
    build: int  # 0 is the stored model. Each other is built from that number as its seed.
    rounds: Sequence[Round]

    @property
    def wins(self) -> Floats:
        """Each series' share of wins."""
        return np.mean([each.won for each in self.rounds], axis=0)

    @property
    def scores(self) -> Floats:
        return np.mean([each.scores for each in self.rounds], axis=0)

    @cached_property
    def values(self) -> Floats:
        """This cell's values for a `Comparison`. They are cached, since every pair needs them."""
        return measured(self.rounds, (WINS, SCORE))

    @property
    def interval(self) -> tuple[float, float]:
        """The win rate's 95% interval. A series is one trial, since its rounds share a memory."""
        return wilson(float(self.wins.mean()), len(self.wins))

    def as_json(self) -> dict[str, Any]:
        return {
            "agent": self.agent,
            "bot": self.bot,
            "build": self.build,
            "fights": len(self.rounds) * len(self.wins),
            "win_rate": float(self.wins.mean()),
            "interval": list(self.interval),
            "score": float(self.scores.mean()),
        }


@dataclass(frozen=True)
class Trial:
    """What to measure. Each lineup is one bot, whose entries take turns by round."""

    entrants: Entrants
    lineups: Sequence[Sequence[Entry]]
    rounds: int
    builds: int

    @property
    def needs(self) -> list[ModelPart[Any, Any]]:
        entries = [entry for lineup in self.lineups for entry in lineup]
        players = [player for entry in entries for player in entry.players.values()]
        agents = self.entrants.agents
        needs = [*(agent.needs for agent in agents), *(player.needs for player in players)]
        return [part for parts in needs for part in parts]

    def play(self, bench: AnyBench, written: Any) -> list[Cell]:
        """Play every cell. `written` is the scenario that models are built for, at no difficulty.

        An agent that has a fault keeps the cells that it had finished.
        """
        cells: list[Cell] = []
        progress, entrants = bench.progress, self.entrants
        steps = len(entrants.agents) * len(self.lineups)  # For each build.
        progress.total = self.builds * steps + 1
        for build in range(self.builds):
            at = self._rebuilt(bench, written, build) if build and entrants.agents else bench
            for agent in entrants.agents:
                progress.stage = f"Playing {one_line(agent.name)}"
                cells += self._cells(at, agent, build)
            progress.done = (build + 1) * steps  # This counts the cells that a fault has skipped.
        return cells

    def _cells(self, bench: AnyBench, agent: AnySpec, build: int) -> Iterator[Cell]:
        """One agent's cells on one build, up to its first fault."""
        for lineup in self.lineups:
            name = ",".join(entry.name for entry in lineup)
            entries = [lineup[number % len(lineup)] for number in range(self.rounds)]
            with self.entrants.catching(agent, f"With the bot {one_line(name)}"):
                played = bench.series(bench.session(agent, entries, bench.seeds(bench.rounds)))
                yield Cell(agent.name, name, build, played)
            if agent.name in self.entrants.faults:
                return
            bench.progress.advance(1)

    def _rebuilt(self, bench: AnyBench, written: Any, seed: int) -> AnyBench:
        mode, progress = bench.game.mode, bench.progress.part()
        bench.progress.stage = f"Building a model from seed {seed}"
        model = mode.unpack_model(written, mode.build(written, seed, ALL_CORES, progress).arrays)
        game = replace(bench.game, model=with_parts(written, model, self.needs, seed, progress))
        return replace(bench, game=game)


def far_behind(rates: Mapping[str, float], fights: int) -> Iterator[tuple[str, str]]:
    """Each class that clearly wins under a quarter as often as the best, paired with the best."""
    best = max(rates, key=rates.__getitem__)
    for style, rate in rates.items():
        _, high = wilson(rate, fights)
        if high < rates[best] / 4:
            yield style, best
