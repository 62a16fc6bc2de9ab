"""Long work: how far it has come, and how to stop it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


class CancelledError(Exception):
    pass


@dataclass(frozen=True)
class Checkpoint:
    """A policy as it is part of the way through a build."""

    learner: str
    steps: int  # The turns that it has learned from,
    budget: int  # and those that it will have in the end.
    agent: Callable[[Any], Any]  # Makes an agent that plays by it, from an `AgentSetup`.


class Progress:
    """Shared by the work and whoever watches it."""

    def __init__(self, stage: str = "Starting") -> None:
        self.stage = stage
        self.total = 1
        self.done = 0
        # Called on the learner's own thread, which waits for it.
        self.on_checkpoint: Callable[[Checkpoint], object] | None = None
        self._cancelled = threading.Event()
        self._lock = threading.Lock()

    @property
    def share(self) -> float:
        return min(1.0, self.done / self.total)

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def check(self) -> None:
        """Stop here if the work has been cancelled."""
        if self.is_cancelled:
            raise CancelledError

    def advance(self, steps: int) -> None:
        self.check()
        with self._lock:
            self.done += steps

    def show(self, checkpoint: Checkpoint) -> None:
        if self.on_checkpoint:
            self.on_checkpoint(checkpoint)

    def cancel(self) -> None:
        self._cancelled.set()

    def part(self) -> "Progress":
        """For work within this work: it counts on its own, and is cancelled along with this."""
        part = Progress()
        part._cancelled = self._cancelled
        return part
