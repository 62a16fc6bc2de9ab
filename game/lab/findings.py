"""What a study produces: tables, targets, charts and raw rounds.

Every string is plain text, unless it is a `game.lab.text.WithCode`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.core.session import Round


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Target:
    name: str
    goal: str
    measured: str
    met: bool


@dataclass(frozen=True)
class Bars:
    """Groups of bars. Each series maps to a (value, half-width of its interval) for each group."""

    file: str
    title: str
    axis: str
    groups: Sequence[str]
    series: dict[str, list[tuple[float, float]]]


@dataclass(frozen=True)
class DotPlot:
    """A row for each name, from the top, with a percentage and the two ends of its interval."""

    title: str
    axis: str
    rows: Mapping[str, tuple[float, float, float]]


@dataclass(frozen=True)
class Lines:
    file: str
    title: str
    axes: tuple[str, str]
    series: Mapping[str, tuple[Sequence[float], Sequence[float]]]
    notes: Sequence[tuple[float, str]] = ()  # Vertical lines, each with its label.
    logarithmic: bool = False


@dataclass(frozen=True)
class Sample:
    """Raw rounds: the same round of many series."""

    condition: str
    agent: str
    number: int
    seeds: Sequence[int]
    played: Round


@dataclass
class Study:
    name: str
    title: str
    notes: list[str] = field(default_factory=list)  # What was left out, and why.
    tables: list[Table] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    charts: list[Bars | Lines] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def table(
        self, title: str, note: str, columns: Sequence[str], rows: Sequence[Sequence[str]]
    ) -> None:
        self.tables.append(Table(title, note, columns, rows))

    def target(self, name: str, goal: str, measured: str, met: object) -> None:
        self.targets.append(Target(name, goal, measured, bool(met)))
