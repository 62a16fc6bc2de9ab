"""What the user asked to play or watch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from game.core.players.own_agent import AgentClass

DIFFICULTIES = ("easy", "normal", "hard")
DEFAULT_PLAYER = "Player"
MOST_SEED = 10**18
DEFAULT_BOT = "melee"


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
    difficulty: str | None = None  # One of DIFFICULTIES; None for the game as it is measured.
    overrides: Mapping[str, str] = field(default_factory=dict)  # As `--set`.
    versus: str | None = None  # A second agent, to watch beside the first.
    record: Path | None = None  # Where to keep a replay.
    guest: bool = False  # A guest leaves no trace, so not even the usual replay.
    # The user's own classes, by what `agent`, `versus` and `bot` call them. Only the command line
    # loads any.
    own_agents: Mapping[str, AgentClass] = field(default_factory=dict)
    relics: Sequence[str] = ()  # As `--relic`.
