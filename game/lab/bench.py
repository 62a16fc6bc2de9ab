"""Plays a study's fights. Every agent meets the same seeds, and every round is kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ai.chance import derive_seed
from game.core.engine import Engine
from game.core.lineup import Entry, parse_lineup
from game.core.mode import Mode
from game.core.progress import Progress
from game.core.runner import Round, fight_seeds, play_round
from game.lab.findings import Sample, Study
from game.storage.folders import shipped

BOTS = ("melee", "ranged", "healer")
FULL_ROUNDS = 1000


def lab_bots(folder: str) -> list[str]:
    return sorted(path.stem for path in shipped("data", "lab", folder).glob("*.yaml"))


@dataclass(frozen=True)
class Bench:
    mode: Mode
    scenario: Any
    model: Any
    seed: int
    rounds: int
    study: Study
    progress: Progress
    condition: str = "main"

    @property
    def effort(self) -> float:
        """A run with few rounds also builds and searches less, so that it stays a quick look."""
        return min(1.0, self.rounds / FULL_ROUNDS)

    def under(self, condition: str, **changes: Any) -> "Bench":
        return replace(self, condition=condition, **changes)

    def seeds(self, count: int) -> list[int]:
        """Series seeds that no build uses. Each can be given to `watch --seed`."""
        first = derive_seed("experiment", self.seed) % 10**12
        return list(range(first, first + count))

    def lineup(self, spec: str) -> list[Entry]:
        """A `--bot` spec, in which the lab's own bots have names too."""
        probes = {path.stem: str(path) for path in shipped("data", "lab").rglob("*.yaml")}
        return parse_lineup(spec, lambda name: self.mode.bot(probes.get(name, name), self.scenario))

    def match(self, agent: str, count: int, factory: Any = None) -> Any:
        make = factory or self.mode.agents[agent]
        return self.mode.match(self.scenario, self.model, make, count, Engine(compiled=True))

    def play(
        self,
        agent: str,
        bot: str,
        count: int | None = None,
        factory: Any = None,
        watch: Callable[[Any], None] = lambda match: None,
    ) -> Round:
        """One fight for each seed, each with a fresh memory. `watch` looks on after every turn."""
        match = self.match(agent, count or self.rounds, factory)
        return self.series(agent, match, self.lineup(bot), watch=watch)[0]

    def series(
        self,
        agent: str,
        match: Any,
        entries: Sequence[Entry],
        trace: bool = False,
        watch: Callable[[Any], None] = lambda match: None,
    ) -> list[Round]:
        def look(turn: int) -> None:
            self.progress.advance(0)  # Lets a cancelled run stop.
            if turn:
                watch(match)

        seeds, played = self.seeds(len(match.over)), []
        for number, entry in enumerate(entries):
            played.append(play_round(match, entry, fight_seeds(seeds, number), trace, look))
            self._keep(agent, played[-1], number)
        return played

    def play_by(self, agent: str, player: str, take_turn: Callable[[Any], object]) -> Round:
        """As `play`, for a player who is no bot: `take_turn` steps the match."""
        match = self.match(agent, self.rounds)
        match.begin(fight_seeds(self.seeds(self.rounds), 0))
        while not match.over.all():
            self.progress.advance(0)
            take_turn(match)
        self._keep(agent, played := Round(player, *match.results()))
        return played

    def _keep(self, agent: str, played: Round, number: int = 0) -> None:
        seeds, bare = self.seeds(len(played.won)), replace(played, traces=[])
        self.study.samples.append(Sample(self.condition, agent, number + 1, seeds, bare))

    def grid(self, agents: Sequence[str], bots: Sequence[str] = BOTS) -> "Grid":
        return Grid({agent: {bot: self.play(agent, bot) for bot in bots} for agent in agents})


class Grid(dict[str, dict[str, Round]]):
    """Rounds by agent, then by bot."""

    def wins(self, agent: str, bots: Sequence[str] = BOTS) -> float:
        return float(np.mean([self[agent][bot].won.mean() for bot in bots]))

    def score(self, agent: str, bots: Sequence[str] = BOTS) -> float:
        return float(np.mean([self[agent][bot].scores.mean() for bot in bots]))
