"""Two agents over the same few hundred fights, since one pair of fights can mislead."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean
from typing import Any

from game.core.agent import AgentSpec
from game.core.mode import AnyGame
from game.core.players.lineup import Entry
from game.core.series import Series, play_series

FIGHTS = 200
_BATCH = 25  # Fights: few enough to need no compiling, and to show progress.


@dataclass(frozen=True)
class Total:
    agent: str
    fights: int
    wins: int
    mean_score: float
    higher: int  # The fights in which it scored more than the other agent did.


class VersusTally:
    """One thread may add to it while another reads it."""

    def __init__(self, agents: Sequence[AgentSpec[Any, Any, Any]]) -> None:
        self.stopped = False
        self._agents = agents
        self._pairs: list[tuple[dict[str, Any], ...]] = []

    def add(self, results: Sequence[Series]) -> None:
        """Each agent's results for the same seeds."""
        fights = ([fight for each in series for fight in each["rounds"]] for series in results)
        self._pairs = [*self._pairs, *zip(*fights, strict=True)]

    def play(self, game: AnyGame, lineup: Sequence[Entry], seed: int, rounds: int) -> None:
        seeds, size = range(seed, seed + ceil(FIGHTS / rounds)), ceil(_BATCH / rounds)
        for first in range(0, len(seeds), size):
            if not self.stopped:
                batch = seeds[first : first + size]
                self.add([play_series(game, a, lineup, batch, rounds) for a in self._agents])

    def totals(self) -> list[Total]:
        pairs = self._pairs
        return [
            Total(
                agent.name,
                len(pairs),
                sum(pair[side]["won"] for pair in pairs),
                fmean(pair[side]["score"] for pair in pairs) if pairs else 0.0,
                sum(pair[side]["score"] > pair[1 - side]["score"] for pair in pairs),
            )
            for side, agent in enumerate(self._agents)
        ]
