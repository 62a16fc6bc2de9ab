"""Long work on threads: how far it has come, and how to stop it."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

Result = TypeVar("Result")

ALL_CORES = os.cpu_count() or 1


class BuildCancelledError(Exception):
    pass


@dataclass(frozen=True)
class Checkpoint:
    """A policy as it is part of the way through a build."""

    learner: str
    steps: int  # The turns that it has learned from,
    budget: int  # and those that it will have in the end.
    agent: Callable[[Any], Any]  # Makes an agent that plays by it, from an `AgentSetup`.


class Progress:
    """Shared by a build's threads and whoever watches it."""

    def __init__(self) -> None:
        self.stage = "Starting"
        self.total = 1
        self.done = 0
        # Called on the learner's own thread, which waits for it.
        self.on_checkpoint: Callable[[Checkpoint], object] | None = None
        self._cancelled = threading.Event()
        self._lock = threading.Lock()

    @property
    def share(self) -> float:
        return min(1.0, self.done / self.total)

    def check(self) -> None:
        """Stop here if the work has been cancelled."""
        if self._cancelled.is_set():
            raise BuildCancelledError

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


def run_jobs(tasks: Sequence[Callable[[], Result]], jobs: int, progress: Progress) -> list[Result]:
    """Each task has seeds of its own, so the number of threads cannot change the results."""
    with ThreadPoolExecutor(jobs) as pool:
        futures = [pool.submit(task) for task in tasks]
        wait(futures, return_when="FIRST_EXCEPTION")
        if any(future.done() and future.exception() for future in futures):
            progress.cancel()
    # A fault cancels the other tasks, whose stopping must not hide it.
    if errors := [error for future in futures if (error := future.exception())]:
        raise min(errors, key=lambda error: isinstance(error, BuildCancelledError))
    return [future.result() for future in futures]
