"""What the user asked to play or watch. Light enough to import before the menu shows."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Setup:
    mode: str
    agent: str | None = None  # None for the mode's default.
    bot: str | None = None  # A `--bot` spec; None when a person plays.
    seed: int = 1
    rounds: int = 1
    player: str | None = None  # Whose memory to load and save; None for nobody's.
    scenario: Path | None = None
    models: Path | None = None
