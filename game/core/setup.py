"""The first stage of what to play: what was asked for, as names and paths."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from math import ceil
from pathlib import Path
from typing import Self, get_args

from game.core.players.lineup import names_in
from game.core.players.mixed_bot import MixedBot
from game.core.players.own_class import AgentClass, load_classes
from game.storage.settings import Difficulty

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
DEFAULT_PLAYER = "Player"
MOST_SEED = 10**18
DEFAULT_BOT = "melee"


@dataclass(frozen=True)
class Setup:
    mode: str  # As it is typed, or the expedition.
    agent: str | None = None  # None for the mode's default.
    bot: str | None = None  # A `--bot` spec; None when a person plays.
    seed: int = 1
    rounds: int = 1
    player: str | None = None  # Whose memory to load and save; None for nobody's.
    scenario: Path | None = None
    models: Path | None = None
    difficulty: Difficulty | None = None  # None for the game as it is measured.
    overrides: Mapping[str, str] = field(default_factory=dict)  # As `--set`.
    versus: str | None = None  # A second agent, to watch beside the first.
    record: Path | None = None  # Where to keep a replay.
    guest: bool = False  # A guest leaves no trace, so not even the usual replay.
    # The user's own classes, by what the other fields call them. The menu never loads any.
    own_agents: Mapping[str, AgentClass] = field(default_factory=dict)
    relics: Sequence[str] = ()  # As `--relic`.
    rival: str | None = None  # In an expedition, where `agent` is the ally.
    level: int = 1  # Of an expedition.
    daily: date | None = None  # The day whose run it is.
    mixed_bot: MixedBot | None = None  # The workshop's, in place of `bot`.

    def seeds_for(self, fights: int) -> range:
        """From its own seed on, enough for so many fights when each plays all its rounds."""
        return range(self.seed, self.seed + ceil(fights / self.rounds))

    def of_today(self) -> Self:
        """The daily run, which is the same for everyone on one UTC date."""
        day = today()
        usual = replace(self, agent=None, rival=None, scenario=None, difficulty="normal", level=1)
        return replace(usual, daily=day, seed=int(f"{day:%Y%m%d}"))

    def with_own_agents(self) -> Self:
        """This runs the file of any FILE.py:Class that it names."""
        players = names_in(self.bot) if self.bot else ()
        return replace(
            self, own_agents=load_classes([self.agent, self.versus, self.rival], players)
        )


def fresh_seed() -> int:
    """Short enough to tell a friend."""
    return secrets.randbelow(10**6)


def today() -> date:
    return datetime.now(UTC).date()
