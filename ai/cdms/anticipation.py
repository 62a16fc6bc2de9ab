"""Knows when the player's very next move can be foreseen, and what it will be.

A decision system answers a style, which leaves room for a loop that hides among moves of one
feature, or that no style resembles. A player who has become this predictable is better answered
move by move.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ai.cdms.sequences import LOOP_LENGTHS, SequenceModel

REPLY = "reply"  # The name of the system in use while the player is foreseen.

_SURE = 0.6  # The accuracy above which it takes over.
_MEMORY = 0.8  # The share of the accuracy that is kept on each turn.


@dataclass
class Anticipation:
    moves: int
    reply: Callable[[Any, list[float]], Any]  # From the world and each move's chance to an action.
    accuracy: float = 0.0  # A fading mean of the chance given to the move that came.
    model: SequenceModel = field(init=False)

    def __post_init__(self) -> None:
        self.model = SequenceModel(self.moves, LOOP_LENGTHS)

    @property
    def is_sure(self) -> bool:
        return self.accuracy > _SURE

    def act(self, world: Any) -> Any:
        return self.reply(world, self.model.predict())

    def learn(self, move: int) -> None:
        self.accuracy += (1 - _MEMORY) * (self.model.predict()[move] - self.accuracy)
        self.model.learn(move, cue=move)
