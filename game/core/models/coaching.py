"""The contract for a mode whose agent can learn, offline, a policy against one player."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from game.core.agent import AgentSpec, Memory, ModelT, ScenarioT
from game.core.host import Host
from game.core.jobs.progress import Progress
from game.core.models.building import BuildReport

_Model = TypeVar("_Model", covariant=True)


@dataclass(frozen=True)
class CoachSetup(Generic[ScenarioT, ModelT]):
    scenario: ScenarioT
    model: ModelT
    player: str
    host: Host
    memory: Callable[[AgentSpec[Any, Any, Any]], Memory]  # What an agent knows of the player.
    first_folder: Path | None = None  # As `--models`.


@dataclass(frozen=True)
class LearningReport(BuildReport):
    """Margins and the win rate are from the test, against stand-ins from the held-out duels."""

    player: str
    duels: int  # That it learned from.
    adopted: bool
    name: str
    margin: float  # Of the rival with the new counter.
    rival_margin: float  # Of the rival as it was.
    best: str  # The rival as it was, or one of its systems if that did better alone.
    best_margin: float
    gain: float  # Over the best,
    interval: float  # and the half-width of its 95% interval.
    habits: list[str]  # What the stand-in makes of the player.

    @property
    def outcome(self) -> str:
        is_rival = self.best_margin == self.rival_margin
        best = "the rival as it was" if is_rival else f"{self.best} alone"
        return (
            f"{f'Adopted {self.name}' if self.adopted else 'Not adopted'}. In simulation the rival "
            f"scored {self.margin:+.0f} with the new counter, against {self.best_margin:+.0f} for "
            f"the present best, {best}: {self.gain:+.0f} ± {self.interval:.0f}."
        )


class Coach(Protocol[_Model]):
    def personal_model(self) -> _Model:
        """The model with this player's counters. Outdated ones are first learned again."""

    def obstacle(self) -> str | None:
        """Why it cannot learn yet, if so."""

    def learn(
        self, progress: Progress, seed: int = 0, jobs: int | None = None, out: Path | None = None
    ) -> LearningReport: ...
