"""The agent contract, which every ally, rival, bot and class of the user's own follows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from ai.arrays import Floats, Ints
from game.core.env import Feedback, Obs, Seat
from game.core.jobs.job import Slices
from game.core.jobs.progress import Progress
from game.core.rules.engine import Engine
from game.storage.model_file import Arrays

ScenarioT = TypeVar("ScenarioT")
ModelT = TypeVar("ModelT")
ReasonsT = TypeVar("ReasonsT")
_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Memory:
    """What an agent keeps between runs: JSON objects, keyed by names and never by numbers."""

    player: dict[str, Any] = field(default_factory=dict)  # What it has seen the player do.
    own: dict[str, Any] = field(default_factory=dict)  # What it has learned of its own choices.


class Agent(ABC, Generic[Obs, ReasonsT]):
    """Plays one seat in a batch of fights. Only `act` is required."""

    def begin(self, seeds: Ints, fights: Ints) -> None:
        """Start these fights, each with its seed. What the agent has learned carries over."""

    def think(self, observation: Obs) -> Slices[None]:
        """Do now any long work that `act` would do, and pause often enough for a window to draw."""
        yield from ()

    def watch(self, observation: Obs) -> Slices[None]:
        """Called in place of `act` on a turn whose action is given, for the agent to learn from."""
        self.act(observation)
        yield from ()

    @abstractmethod
    def act(self, observation: Obs) -> Ints:
        """Choose an action for each fight. This is called once a turn."""

    def observe(self, feedback: Feedback) -> None:
        """Learn from the turn just played."""

    def reasoning(self, fights: Ints) -> Slices[None]:
        """Do now any long work that `reasons` would do, as `think` does for `act`."""
        yield from ()

    def reasons(self, fights: Ints) -> Sequence[ReasonsT] | None:
        """What it believes now in each of these fights, and why it chose its last action."""
        return None

    def memory(self) -> Memory:
        """What it has learned in the first fight of the batch."""
        return Memory()

    def recall(self, memory: Memory, fights: Ints) -> None:
        """Replace what it has learned in these fights. With an empty memory it forgets."""


class TruePlayer(NamedTuple):
    """What only an oracle is told of the player."""

    relics: Sequence[str]
    file: Any  # The bot's file, or None if the player is no bot.


def nothing(_: object) -> None:
    """Return None. Unlike a lambda, this default can be pickled."""


def _no_true_player() -> NoReturn:
    raise TypeError("this match cannot tell an oracle who the player is")


@dataclass(frozen=True)
class AgentSetup(Generic[ScenarioT, ModelT]):
    """What an agent is made from."""

    scenario: ScenarioT
    model: ModelT
    count: int  # The number of fights in the batch.
    engine: Engine
    seat: Seat = Seat.AGENT
    # [fight, style]: the true mix of the bot that plays the coming turn. Only an oracle may ask.
    true_style: Callable[[], Floats] = _no_true_player
    true_players: Callable[[], list[TruePlayer]] = _no_true_player  # Likewise, for each fight.
    # For a player: the agent's reasons in these fights. Read only what the overlay shows of them.
    overlay: Callable[[Ints], Sequence[Any] | None] = nothing


@dataclass(frozen=True)
class ModelPart(Generic[ScenarioT, ModelT]):
    """A part that a model may lack, because it is older or because a build leaves the part out.

    It is built alone when an agent needs it, and stored beside the models.
    """

    name: str  # The end of its file's name.
    about: str  # Completes "The model has no ...".
    is_in: Callable[[ModelT], bool]
    build: Callable[[ScenarioT, int, int, Progress], Arrays]  # Takes a seed and a thread count.
    # The model with these arrays added. Raises ValueError or KeyError if they are wrong.
    add: Callable[[ScenarioT, ModelT, Arrays], ModelT]


def has_part(name: str, model: object) -> bool:
    """The `is_in` of a part that is the model's attribute of this name, for use with `partial`."""
    return getattr(model, name) is not None


def required(part: _Part | None) -> _Part:
    """Return a part of the model, which is there because the agent's spec `needs` it."""
    if part is None:
        raise TypeError(
            "the model lacks a part that this agent needs: see `game.core.models.finding`"
        )
    return part


@dataclass(frozen=True)
class AgentSpec(Generic[ScenarioT, ModelT, ReasonsT]):
    """A line in a mode's table of agents."""

    name: str
    make: Callable[[AgentSetup[ScenarioT, ModelT]], Agent[Any, ReasonsT]]
    label: str  # A word or two, beside its name on the screen.
    about: str  # A sentence for the menu.
    # Whether its memory of a player is shared across scenarios, and with other such agents.
    shares_memory: bool = False
    uses_counters: bool = False  # Whether its model gains what was learned against the player.
    needs: Sequence[ModelPart[ScenarioT, ModelT]] = ()
    # Whether the record holds its reasons for the coming move, though the move is not announced.
    shows_plan: bool = False


def by_name(names: Sequence[str], numbers: Iterable[float]) -> dict[str, float]:
    """Key the numbers by name, as a memory holds them. Zeros are left out."""
    return {name: float(number) for name, number in zip(names, numbers, strict=True) if number}


def in_order(names: Sequence[str], numbers: Mapping[str, float]) -> list[float]:
    """The inverse of `by_name`."""
    return [numbers.get(name, 0.0) for name in names]
