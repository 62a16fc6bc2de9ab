"""A fight as the window knows it, whether it is live or comes from a replay."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Record:
    mode: str
    agent: str
    stage: Any
    frames: list[Any]  # Before each turn, and after the last.
    turns: list[Any] = field(default_factory=list)
    round: int = 1
    watched: bool = False  # Whether anyone but the user is choosing the player's actions.
    over: bool = False
    won: bool = False  # By the agent's side, as is the score. Both are set when it is over.
    score: float = 0.0
    greeting: str = ""  # What the agent has to say of the fights before this one.

    @property
    def frame(self) -> Any:
        return self.frames[-1]
