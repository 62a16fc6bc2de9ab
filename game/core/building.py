"""What a build of either mode starts from, what it gives, and what names the result."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from game.core.progress import Progress
from game.core.training import Trained
from game.storage.model_file import Arrays


class _HasStyles(Protocol):
    @property
    def styles(self) -> Sequence[str]: ...


Scenario = TypeVar("Scenario", bound=_HasStyles)


@dataclass(frozen=True)
class Built:
    arrays: Arrays
    trained: Sequence[Trained]
    win_rate: float  # Of the default agent, with generated players that it did not train on.


@dataclass(frozen=True)
class Workshop(Generic[Scenario]):
    """One build's setting. Each mode adds its generated players."""

    scenario: Scenario
    seed: int
    progress: Progress

    @property
    def styles(self) -> range:
        return range(len(self.scenario.styles))


def fingerprint(mechanics: Any) -> str:
    return hashlib.sha256(json.dumps(mechanics).encode()).hexdigest()[:12]
