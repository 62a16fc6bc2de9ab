"""The agent contract. Every ally, rival, bot and class of the user's own keeps it."""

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
        """These fights start, each with its seed. What it has learned in them carries over."""

    def think(self, observation: Obs) -> Slices[None]:
        """Do now any long work that `act` would do, and pause often enough for a window to draw."""
        yield from ()

    def watch(self, observation: Obs) -> Slices[None]:
        """In place of `act`, on a turn that is played for it and that it is only to learn from."""
        self.act(observation)
        yield from ()

    @abstractmethod
    def act(self, observation: Obs) -> Ints:
        """An action for each fight. It is asked once a turn."""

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
    relics: Sequence[str]
    file: Any  # A bot's, and otherwise None.


def nothing(_: object) -> None:
    """A default that, unlike a lambda, pickles."""


def _nobody_tells() -> NoReturn:
    raise TypeError("nothing is told of the player in this match")


@dataclass(frozen=True)
class AgentSetup(Generic[ScenarioT, ModelT]):
    """What an agent is made from."""

    scenario: ScenarioT
    model: ModelT
    count: int  # Of fights in the batch.
    engine: Engine
    seat: Seat = Seat.AGENT
    # [fight, style]: the true mix of the bot that plays the coming turn. Only an oracle may ask.
    true_style: Callable[[], Floats] = _nobody_tells
    true_players: Callable[[], list[TruePlayer]] = _nobody_tells  # Likewise, for each fight.
    # For a player: the agent's reasons in these fights. Read only what the overlay shows of them.
    overlay: Callable[[Ints], Sequence[Any] | None] = nothing


@dataclass(frozen=True)
class ModelPart(Generic[ScenarioT, ModelT]):
    """A part that a model may lack, because it is older or because a build leaves the part out.

    It is built alone when an agent needs it, and stored beside the models.
    """

    name: str  # Ends its file's name.
    about: str  # Completes "The model has no ...".
    is_in: Callable[[ModelT], bool]
    build: Callable[[ScenarioT, int, int, Progress], Arrays]  # With a seed, on so many threads.
    # The model with these arrays added. Raises ValueError or KeyError if they are wrong.
    add: Callable[[ScenarioT, ModelT, Arrays], ModelT]


def has_part(name: str, model: object) -> bool:
    """For a `ModelPart` that is the model's attribute of this name. Unlike a lambda, it pickles."""
    return getattr(model, name) is not None


def required(part: _Part | None) -> _Part:
    """For an agent that is being made, to take a part that its spec `needs` from the model."""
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
    # Whether it knows a player from other scenarios, and from the other agents that say so.
    shares_memory: bool = False
    uses_counters: bool = False  # Whether its model gains what was learned against the player.
    needs: Sequence[ModelPart[ScenarioT, ModelT]] = ()
    # Whether the record holds its reasons for the coming move, though the move is not announced.
    shows_plan: bool = False


def by_name(names: Sequence[str], numbers: Iterable[float]) -> dict[str, float]:
    """For a memory. Zeros are left out."""
    return {name: float(number) for name, number in zip(names, numbers, strict=True) if number}


def in_order(names: Sequence[str], numbers: Mapping[str, float]) -> list[float]:
    return [numbers.get(name, 0.0) for name in names]
