"""What is said about the player, with the facts that it is made from.

Find the fact first, and take the sentence's names and numbers from it. Where there is no fact, say
nothing. Each fact names its place in the fight's record, so a test can check it there. Turns are
numbered from 1.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from game.core.records.fight import AnyRecord


@dataclass(frozen=True)
class Played:
    """Among some turns, those on which the player made one of these moves."""

    moves: tuple[str, ...]
    turns: tuple[int, ...]
    among: tuple[int, ...]
    cue: str = ""  # A context that held on all of those turns, as the rival names it.
    field: str = "player_action"  # The field of a turn's record that holds the move.

    @property
    def count(self) -> str:
        return f"{len(self.turns)} of {len(self.among)}"


@dataclass(frozen=True)
class Remembered:
    """The agent's count of a move, or of a class, from earlier fights. Counts fade."""

    move: str
    cue: str
    count: float


@dataclass(frozen=True)
class Read:
    """A number in one of the tables of the agent's reading, as it was before a turn."""

    table: str  # Such as "tap", "belief" or "matches".
    name: str
    value: float
    turn: int


@dataclass(frozen=True)
class ProfileInUse:
    """The profile that the rival went by before a turn, if any."""

    profile: str | None
    turn: int


@dataclass(frozen=True)
class RivalForecast:
    """The rival's forecast: the chance that the player would make one of these moves on a turn."""

    moves: tuple[str, ...]
    chance: float | None  # None if it named only their class.
    turn: int


@dataclass(frozen=True)
class Believed:
    """A chance in a searching ally's belief about the player, as it was before a turn."""

    table: str  # "relics" or "notices".
    name: str
    chance: float
    turn: int


@dataclass(frozen=True)
class AllyForecast:
    """The exact move that the ally thought likeliest on a turn, as `--trace` writes it."""

    move: str
    chance: float
    turn: int


@dataclass(frozen=True)
class SetUpForecast:
    """The chance that the ally gave to its set-up being sprung, and the likeliest steps to it."""

    move: str
    chance: float
    turn: int


@dataclass(frozen=True)
class Revealed:
    """The result of the player's ability on a turn showed this effect of their relics."""

    ability: str
    effect: str
    amount: int
    turn: int


@dataclass(frozen=True)
class Changed:
    """On a turn, knowing the player made the ally choose one action in place of another."""

    action: str
    instead: str
    turn: int


@dataclass(frozen=True)
class Total:
    """A measure's sum over some turns."""

    measure: str
    by_turn: Mapping[int, float]

    @property
    def value(self) -> float:
        return sum(self.by_turn.values())


@dataclass(frozen=True)
class Met:
    """The player's earlier fights."""

    played: int
    agent_wins: int


@dataclass(frozen=True)
class FightStatistic:
    """A number from a run's result for one of its fights."""

    what: str
    name: str
    value: float
    stage: int  # The fight's place in the run, from 0.


@dataclass(frozen=True)
class Counted:
    """Of the times that a context arose in a mode's fights, those that had this outcome."""

    mode: str
    context: str
    outcome: str
    count: int
    total: int


@dataclass(frozen=True)
class Noticing:
    """The chance, in the ally's lasting memory, that the player sees a kind of play."""

    kind: str
    chance: float


Fact = (
    Played
    | Remembered
    | Read
    | ProfileInUse
    | RivalForecast
    | Believed
    | AllyForecast
    | SetUpForecast
    | Revealed
    | Changed
    | Total
    | Met
    | FightStatistic
    | Counted
    | Noticing
)


class Claim(str):
    """Text that carries its facts. With none, it is a greeting or says that nothing is known."""

    facts: tuple[Fact, ...]

    def __new__(cls, words: str = "", *facts: Fact) -> Self:
        claim = super().__new__(cls, words)
        claim.facts = facts
        return claim


def joined(*sentences: str) -> Claim:
    """Join sentences and their facts. A plain string is one that says nothing about the player."""
    facts = (fact for each in sentences if isinstance(each, Claim) for fact in each.facts)
    return Claim(" ".join(filter(None, sentences)), *facts)


def played(
    record: AnyRecord,
    moves: Iterable[str],
    among: Iterable[int],
    cue: str = "",
    field: str = "player_action",
) -> Played:
    """Find the turns `among` these on which the player made one of the moves.

    Turn numbers below 1 are left out.
    """
    moves, among = tuple(moves), tuple(turn for turn in among if turn > 0)
    turns = (turn for turn in among if getattr(record.turns[turn - 1], field) in moves)
    return Played(moves, tuple(turns), among, cue, field)


def read(frame: Any, table: str, name: str) -> Read:
    return Read(table, name, getattr(frame.reading, table).get(name, 0.0), frame.turn)


def strongest(frame: Any, table: str) -> Read | None:
    """The highest number in a table, unless all are alike."""
    numbers = getattr(frame.reading, table)
    if not any(numbers.values()) or (len(numbers) > 1 and len(set(numbers.values())) == 1):
        return None
    return read(frame, table, max(numbers, key=numbers.__getitem__))


def met(record: AnyRecord) -> Met | None:
    return Met(record.played, record.agent_wins) if record.played else None
