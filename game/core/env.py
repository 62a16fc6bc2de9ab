"""The environment contract: a batch of fights of one mode, with two seats.

Matches, training, the experiments and Gymnasium all step this. A step is a whole turn, and an
action is all that one seat chooses in a turn, as a number.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ai.arrays import Flags, Floats, Ints
from ai.compiling import Kernel
from ai.records import Table
from game.core.rules.engine import Engine

Vectors: TypeAlias = NDArray[np.float32]


class Seat(IntEnum):
    PLAYER = 0  # A person, or whoever stands in for one.
    AGENT = 1  # The ally or the rival.

    @property
    def other(self) -> "Seat":
        return Seat(1 - self)


@dataclass(frozen=True)
class Observation(ABC):
    """What one seat is shown of each fight. It holds nothing that a person could not see.

    Each part is worked out when it is first asked for, so read it before the next step.
    """

    _env: Any
    seat: Seat
    playing: Flags  # The fights in which the seat is to choose.
    turns: Ints  # Played so far.

    @property
    @abstractmethod
    def legal(self) -> Flags:
        """[fight, action]. A seat with no legal action passes, whatever it chooses."""

    @property
    @abstractmethod
    def states(self) -> Ints:
        """Each fight as one number, for a table of values."""

    @property
    @abstractmethod
    def vectors(self) -> Vectors:
        """[fight, feature], each from 0 to 1, for a function approximator."""

    def among(self, fights: Flags) -> Self:
        """The same, with only these fights to be played."""
        return replace(self, playing=self.playing & fights)

    @abstractmethod
    def bot_actions(self, bots: Table[Any]) -> Ints:
        """The bots' actions in this seat, drawn with its dice.

        The table repeats to fill a batch.
        """


Obs = TypeVar("Obs", bound=Observation)


class Feedback(NamedTuple):
    """A step, as one seat saw it."""

    own_actions: Ints
    other_actions: Ints
    rewards: Floats
    played: Flags  # Where this is false, the other fields mean nothing.
    ended: Flags
    won: Flags  # Whether this seat's side won on this turn.
    # What the screen showed of the turn in one fight, if the mode has more to show than this.
    events: Callable[[int], Ints] | None = None

    def of_fight(self, fight: int) -> tuple[int, int, float, bool, bool]:
        """Both actions, the reward, and whether the fight ended and was won, as plain values."""
        parts = self.own_actions, self.other_actions, self.rewards, self.ended, self.won
        own, other, reward, ended, won = (part[fight].item() for part in parts)
        return own, other, reward, ended, won


class Step(NamedTuple):
    actions: Ints  # [seat, fight]: what was done, which is not always what was asked for.
    rewards: Floats  # [seat, fight]
    won: Flags  # [seat, fight]: whether that seat's side won on this turn.
    played: Flags  # False for a fight that was already over.
    terminated: Flags  # The fight was decided on this turn.
    truncated: Flags  # It reached the turn limit on this turn.

    @classmethod
    def blank(cls, count: int) -> "Step":
        played, terminated, truncated = np.zeros((3, count), dtype=bool)
        actions, rewards = np.zeros((2, count), dtype=np.int64), np.zeros((2, count))
        won = np.zeros((2, count), dtype=bool)
        return cls(actions, rewards, won, played, terminated, truncated)

    @property
    def ended(self) -> Flags:
        return self.terminated | self.truncated

    def seen_from(self, seat: Seat) -> Feedback:
        own, other = self.actions[seat], self.actions[seat.other]
        return Feedback(own, other, self.rewards[seat], self.played, self.ended, self.won[seat])


class Results(NamedTuple):
    won: Flags  # Whether the seat's side won. A draw is not a win.
    scores: Floats  # That side's remaining health less the other's.
    turns: Ints


class Env(ABC, Generic[Obs]):
    # Whether the agent's choice is shown to the player before they make theirs.
    announces: ClassVar[bool]
    feature_names: tuple[str, ...]  # The entries of `Observation.vectors`, for either seat.
    rules: Table[Any]
    fights: Table[Any]

    def __init__(self, count: int, engine: Engine) -> None:
        self.count, self.engine = count, engine
        self.over = np.ones(count, dtype=bool)
        self.turns = np.zeros(count, dtype=np.int64)  # Played so far.

    @abstractmethod
    def actions(self, seat: Seat) -> tuple[str, ...]:
        """The names of the seat's actions, in order."""

    def action_named(self, seat: Seat, name: str) -> int:
        """The action's number. Raises ValueError if no action has this name."""
        return self.actions(seat).index(name)

    def reset(self, seeds: Ints, fights: Ints | None = None) -> None:
        """Start these fights, or all of them, with a seed for each."""
        fights = np.arange(self.count) if fights is None else fights
        self._start(seeds, fights)
        self.over[fights], self.turns[fights] = False, 0

    def equip(self, style: int, fights: Ints) -> None:
        """Where the player is dealt a weapon, exchange it for one of this class."""

    def carried(self, fight: int) -> Sequence[str]:
        """The player's relics. Only an oracle is told them."""
        return ()

    @abstractmethod
    def observe(self, seat: Seat, announced: Ints | None = None) -> Obs:
        """`announced` is the other seat's choice for the coming turn, where it may be shown."""

    def step(self, player_actions: Ints, agent_actions: Ints, among: Flags | None = None) -> Step:
        """Play a turn of each fight that is not over, or only of those `among` them.

        An illegal action does something harmless.
        """
        step = Step.blank(self.count)
        step.actions[:] = player_actions, agent_actions
        step.played[:] = ~self.over if among is None else among & ~self.over
        self._play(step)
        self.turns += step.played
        self.over |= step.ended
        return step

    def feedback(self, step: Step, seat: Seat) -> Feedback:
        """What the seat is told of the step that has just been played."""
        return step.seen_from(seat)

    @abstractmethod
    def results(self, seat: Seat = Seat.AGENT) -> Results: ...

    def run(self, kernel: Kernel[..., None], *arguments: object) -> None:
        self.engine.function(kernel)(self.rules, self.fights, *arguments)

    @abstractmethod
    def _start(self, seeds: Ints, fights: Ints) -> None: ...

    @abstractmethod
    def _play(self, step: Step) -> None:
        """Play the step's actions, and fill in the rest of it."""
