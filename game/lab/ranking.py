"""Agents in order of their wins, with every pair compared seed by seed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Self

import numpy as np

from ai.intervals import Difference, wilson
from game.core.compare.comparison import Comparison
from game.core.compare.measures import SCORE, WINS
from game.lab.evaluation import Cell


@dataclass(frozen=True)
class Lead:
    """One agent's lead over another, averaged over the bots and the builds."""

    wins: Difference  # In points.
    score: Difference
    builds_agree: bool

    @classmethod
    def of(cls, cells: Sequence[Cell], agent: str, other: str) -> Self:
        def compared(builds: Collection[int]) -> Comparison:
            chosen = [cell for cell in cells if cell.build in builds]
            sides = ([c.values for c in chosen if c.agent == name] for name in (other, agent))
            return Comparison(np.array([np.concatenate(side, axis=1) for side in sides]))

        whole = compared(builds := {cell.build for cell in cells})
        wins = whole.difference(WINS)
        agreed = all(compared([build]).difference(WINS).mean * wins.mean > 0 for build in builds)
        return cls(wins, whole.difference(SCORE), agreed)

    @property
    def is_clear(self) -> bool:
        return self.wins.is_clear and self.builds_agree

    def __str__(self) -> str:
        if self.is_clear:
            meaning = "a real gain" if self.wins.mean > 0 else "a real loss"
        elif self.score.is_clear:
            meaning = "the scores differ, but the difference in wins could be luck"
        else:
            meaning = "which could be luck"
        return f"{self.wins.text()} points of wins, and {self.score.text(0)} of score: {meaning}"


@dataclass(frozen=True)
class Standing:
    """An agent's results over all the bots and builds."""

    agent: str
    win_rate: float
    interval: tuple[float, float]
    score: float
    beats: list[str] = field(default_factory=list)  # Best first.

    @classmethod
    def of(cls, cells: Sequence[Cell]) -> Self:
        """Every bot and build meets the same seeds, so all of a seed's fights are one trial."""
        rounds = [played for cell in cells for played in cell.rounds]
        rate = float(np.mean([played.won for played in rounds]))
        score = float(np.mean([played.scores for played in rounds]))
        return cls(cells[0].agent, rate, wilson(rate, len(rounds[0].won)), score)

    def as_json(self) -> dict[str, Any]:
        return {
            "agent": self.agent,
            "win_rate": self.win_rate,
            "interval": list(self.interval),
            "beats": self.beats,
        }


def by_agent(cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    grouped: dict[str, list[Cell]] = {}
    for cell in cells:
        grouped.setdefault(cell.agent, []).append(cell)
    return grouped


def ranking(cells: Sequence[Cell]) -> list[Standing]:
    """Best first. Equal wins are ordered by score, and then by name.

    Each pair is judged alone. A correction for the number of pairs would make whether one agent
    beats another depend on who else was entered.
    """
    own = by_agent(cells)
    standings = sorted(
        map(Standing.of, own.values()), key=lambda s: (-s.win_rate, -s.score, s.agent)
    )
    for higher, lower in combinations(standings, 2):
        if Lead.of(own[higher.agent] + own[lower.agent], higher.agent, lower.agent).is_clear:
            higher.beats.append(lower.agent)
    return standings
