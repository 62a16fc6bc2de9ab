"""What a searching ally believes of the player, what it expects, and the options it weighed."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator

from game.ally.reasons import Reasons
from game.board.moves import Move, move_name

DEDUCED = 0.9  # At this chance or above, the ally takes the player to carry a relic.


def _as_steps(move: Any) -> Any:
    """Older replays hold a move as one tile, one ability and its target."""
    if not (isinstance(move, dict) and move.keys() == {"tile", "ability", "target"}):
        return move
    use = {"target": move["target"], "ability": move["ability"]}
    return [{"target": move["tile"]}, *[use] * (move["ability"] != "wait")]


_StoredMove = Annotated[Move, BeforeValidator(_as_steps)]


@dataclass(frozen=True)
class Expected:
    move: _StoredMove
    chance: float


@dataclass(frozen=True)
class Weighed:
    """One of the ally's options."""

    move: _StoredMove
    value: float


@dataclass(frozen=True)
class Payoff:
    """What the ally's move adds to the reply that it expects most."""

    foe: int  # The one for whom it makes most difference.
    damage: int  # The health that this foe then loses in the whole turn,
    alone: int  # and what it would lose if the ally did nothing.
    falls: bool
    friend: int  # Likewise on the player's side,
    spared: int  # with the health that this one is spared.
    needs_no_help: bool  # Whether the reply's target would fall if the ally did nothing.
    wins: bool


@dataclass(frozen=True)
class Finish:
    """How the ally expects its physical set-up to be sprung."""

    move: Move  # The player's steps, up to the one that does it. There may be no need of any.
    chance: float  # That they spring it, in this way or another.


@dataclass(frozen=True)
class Clue:
    """A turn that could not have gone as it did without something that the player carries."""

    relic: str  # Empty if it shows only the strong class.
    turn: int
    effect: str  # The key of the relic that made the difference,
    amount: int  # and its number.


@dataclass(frozen=True)
class Insight:
    relics: dict[str, float]  # The chance that the player carries each.
    notices: dict[str, float]  # The chance that they see each kind of play.
    clues: tuple[Clue, ...] = ()  # For what it has just deduced.
    expected: tuple[Expected, ...] = ()  # The likeliest replies to its move, in order.
    payoff: Payoff | None = None
    options: tuple[Weighed, ...] = ()  # The best, in order.
    simulations: int = 0  # The turns that its search played out.
    finish: Finish | None = None

    @property
    def deduced(self) -> list[str]:
        return [name for name, chance in self.relics.items() if chance >= DEDUCED]

    @property
    def traced_forecast(self) -> list[dict[str, Any]]:
        return [{"move": move_name(each.move), "chance": each.chance} for each in self.expected]


@dataclass(frozen=True)
class SearchReasons(Reasons):
    insight: Insight | None = None
