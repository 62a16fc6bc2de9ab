"""The contract between the workshop and a mode."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game.core.players.mixed_bot import Shares
from game.core.records.fight import Recorder, Tile


@dataclass(frozen=True)
class Piece:
    """A unit that stands."""

    number: int
    title: str
    tile: Tile
    health: int
    most_health: int


@dataclass(frozen=True)
class Parts:
    baseline: str  # The agent that a comparison first sets beside the default one.

    def weapons(self, scenario: Any) -> Sequence[str]:
        """The relics of which the player must be given one."""
        return ()


class AllyParts(Parts, ABC):
    @abstractmethod
    def weights(self, scenario: Any, mix: Shares) -> dict[str, float]:
        """By ability, for a player who keeps to this mix of classes."""

    @abstractmethod
    def player_memory(self, scenario: Any, counts: Shares) -> dict[str, Any]:
        """Of a player who has used each ability so often, whatever the ally had set up."""

    @abstractmethod
    def floor(self, scenario: Any) -> set[Tile]: ...

    @abstractmethod
    def pieces(self, env: Any) -> dict[str, Piece]:
        """Those of the first fight, by the names that `--trace` gives their healths."""

    @abstractmethod
    def put(self, env: Any, piece: Piece) -> None: ...

    @abstractmethod
    def abilities(self, scenario: Any) -> list[str]:
        """The ally's, with "wait"."""

    @abstractmethod
    def frame(self, recorder: Recorder[Any], scenario: Any, action: int, reasons: Any) -> Any:
        """With the ally's choice made, and nobody moved by it."""

    def details(self, frame: Any) -> dict[str, Any]:
        """What that frame adds to `inspect --json`."""
        return {}
