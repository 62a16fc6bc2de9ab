"""A run's score, and a player's records over their finished runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import NamedTuple

from game.expedition.course import Course
from game.expedition.levels import Level
from game.expedition.state import RunState
from game.storage.save_format import FinishedRun

_PERCENT = {"easy": 50, "normal": 100, "hard": 150}
_PERCENT_PER_LEVEL = 20


class Part(NamedTuple):
    name: str
    times: int
    each: int  # Points.

    @property
    def points(self) -> int:
        return self.times * self.each


def score_parts(state: RunState) -> list[Part]:
    won = [each for each in state.rounds if each.won]
    boards = state.boards
    return [
        Part("Fights won", len(won), 100),
        Part("Set-ups sprung", sum(each.combos for each in boards), 25),
        Part("Objectives", sum(bool(each.objective) for each in boards), 50),
        Part("Health kept", sum(max(0, round(b.score)) for b in boards if b.won), 5),
        Part("The whole way", state.is_over and not state.is_lost, 500),
    ]


def percent(state: RunState) -> int:
    """The percentage of those points that the difficulty and the level award."""
    return _PERCENT[state.difficulty] + _PERCENT_PER_LEVEL * (state.level - 1)


def score(state: RunState) -> int:
    return sum(part.points for part in score_parts(state)) * percent(state) // 100


def finished(state: RunState, style: str) -> FinishedRun:
    kept = state.model_dump(include={"id", "expedition", "seed", "difficulty", "level", "daily"})
    return FinishedRun(
        **kept,
        relics=state.relics,
        style=style,
        won=not state.is_lost,
        score=score(state),
        encounters=len(state.rounds),
    )


@dataclass(frozen=True)
class Records:
    """A player's records over their finished runs of one expedition, which are oldest first."""

    runs: Sequence[FinishedRun]

    @classmethod
    def of(cls, runs: Sequence[FinishedRun], expedition: str) -> "Records":
        return cls([each for each in runs if each.expedition == expedition])

    @property
    def best(self) -> int:
        return max((each.score for each in self.runs), default=0)

    @property
    def wins(self) -> int:
        return sum(each.won for each in self.runs)

    @property
    def longest_streak(self) -> int:
        streaks = groupby(each.won for each in self.runs)
        return max((sum(streak) for _, streak in streaks), default=0)

    @property
    def opened(self) -> Level:
        """The highest level on offer. A win opens the next."""
        highest = max((each.level for each in self.runs if each.won), default=0)
        return Level(min(highest + 1, len(Level)))

    @property
    def styles(self) -> list[str]:
        """The styles that they have played as, each once, with the latest first."""
        return list(dict.fromkeys(each.style for each in reversed(self.runs) if each.style))

    def keepsakes(self, course: Course) -> list[str]:
        """The trinkets that they have carried, of which a new run may start with one."""
        carried, relics = {name for each in self.runs for name in each.relics}, course.common.relics
        trinkets = (name for name in course.drafted if not relics[name].style)
        return [name for name in trinkets if name in carried and course.file.gifts]

    def farthest_with(self, weapon: str) -> FinishedRun | None:
        runs = (each for each in self.runs if weapon in each.relics)
        return max(runs, key=lambda each: (each.won, each.encounters), default=None)

    def best_on(self, day: date) -> int | None:
        return max((each.score for each in self.runs if each.daily == day), default=None)
