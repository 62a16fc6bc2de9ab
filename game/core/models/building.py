"""What a build of any mode starts from, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from game.core.jobs.progress import Progress
from game.core.models.training import Trained
from game.storage.model_file import Arrays


class Scenario(Protocol):
    """What shared code knows of any mode's scenario."""

    @property
    def name(self) -> str: ...

    @property
    def turn_limit(self) -> int: ...

    @property
    def styles(self) -> Sequence[str]: ...


ScenarioT = TypeVar("ScenarioT", bound=Scenario)


@dataclass(frozen=True)
class Build(Generic[ScenarioT]):
    """One build's setting. Each mode adds its generated players."""

    scenario: ScenarioT
    seed: int
    progress: Progress

    @property
    def styles(self) -> range:
        return range(len(self.scenario.styles))


@dataclass(frozen=True)
class Built:
    arrays: Arrays
    trained: Sequence[Trained]
    win_rate: float  # Of the default agent, with generated players that it did not train on.
    network_steps: int = 0  # The turns that a value network learned from.


@dataclass(frozen=True)
class BuildReport:
    mode: str
    path: str
    steps: int  # The turns that it learned from. Trials are not counted.
    states: int  # In the largest of its MDPs.
    backups: int
    seconds: float
    win_rate: float

    @classmethod
    def of(
        cls,
        mode: str,
        path: Path,
        trained: Sequence[Trained],
        seconds: float,
        win_rate: float,
        network_steps: int = 0,
    ) -> "BuildReport":
        return BuildReport(
            mode,
            str(path),
            sum(each.steps for each in trained) + network_steps,
            max((each.states for each in trained), default=0),
            sum(each.backups for each in trained),
            round(seconds, 2),
            round(win_rate, 4),
        )

    @property
    def effort(self) -> str:
        tables = f"{self.states:,} states, {self.backups:,} backups, " if self.states else ""
        return f"{self.steps:,} steps, {tables}{self.seconds:.1f} s"

    @property
    def summary(self) -> str:
        return (
            f"{self.mode}: {self.path}\n  {self.effort}\n"
            f"  win rate {self.win_rate:.0%}, with generated players that it did not train on"
        )
