"""The record of a fight: all that the screen, the text log and a replay know of it.

A mode's records are frozen dataclasses of plain values. A field that is added needs a default, so
that older replays still open.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, Self, TypeVar

from game.core.agent import ReasonsT

PERSON = "human"  # In place of a bot's name.

StageT = TypeVar("StageT")  # What stays the same through a fight.
FrameT = TypeVar("FrameT")  # The fight between two turns.
TurnT = TypeVar("TurnT")  # What happened in a turn, with the frame `after` it.


@dataclass
class FightRecord(Generic[StageT, FrameT, TurnT]):
    """One fight, as far as it has gone."""

    mode: str
    agent: str
    stage: StageT
    frames: list[FrameT]  # Before each turn, and after the last.
    turns: list[TurnT] = field(default_factory=list)
    trace: list[dict[str, Any]] = field(default_factory=list)
    bot: str = PERSON
    round: int = 1
    watched: bool = False  # Whether anyone but the user is choosing the player's actions.
    over: bool = False
    won: bool = False  # By the agent's side, as is the score. Both are set when it is over.
    score: float = 0.0
    player: str | None = None
    played: int = 0  # The player's earlier fights,
    agent_wins: int = 0  # and how many of them the agent's side won.
    difficulty: str = ""  # Empty if it was none of them, or in a replay of version 0.1.

    @property
    def frame(self) -> FrameT:
        return self.frames[-1]

    def until(self, turn: int) -> Self:
        """For a replay: only what had happened when so many turns were played."""
        frames, turns = self.frames[: turn + 1], self.turns[:turn]
        over = self.over and turn >= len(self.turns)
        return replace(self, frames=frames, turns=turns, over=over, watched=True)


AnyRecord = FightRecord[Any, Any, Any]


@dataclass(frozen=True)
class PlayedTurn(Generic[ReasonsT]):
    """The turn just played in one fight. An agent that gives no reasons has None for them."""

    fight: int
    player_action: int  # As it was done.
    agent_action: int  # As it was chosen.
    reward: float  # The agent's.
    before: ReasonsT | None  # When the agent had chosen.
    after: ReasonsT | None  # When it had seen the turn.


class Recorder(Protocol[ReasonsT]):
    """Turns an environment's fights, and an agent's reasons, into one mode's records."""

    @property
    def stage(self) -> Any: ...

    def frame(self, fight: int, announced: int | None, reasons: ReasonsT | None) -> Any: ...

    def turn(self, played: PlayedTurn[ReasonsT], after: Any) -> Any: ...

    def trace(self, played: PlayedTurn[ReasonsT]) -> dict[str, Any]:
        """The turn as `--trace` gives it."""

    def summary(self, reasons: ReasonsT | None) -> dict[str, Any]:
        """What the JSON says of a series besides its rounds."""
        return {}


def require(condition: object, fault: str) -> None:
    """For a mode's check of a record that was read from a file."""
    if not condition:
        raise ValueError(fault)


def are_shares(numbers: Iterable[float]) -> bool:
    """Between 0 and 1, but for rounding."""
    return all(-1e-6 <= number <= 1 + 1e-6 for number in numbers)


Tile = tuple[int, int]  # Column and row.
