"""The one kind of background job.

Its work is a generator, which yields each result, and None wherever it can pause. The job runs that
on a thread. If asked to, or where there are no threads, it runs inline: a slice at each `poll`. A
`Worker` runs the same work in a process.
"""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Generic, Self, TypeVar

from game.core.jobs.progress import CancelledError, Progress

Result = TypeVar("Result")
Work = Callable[[Progress], Iterable[Result | None]]
Slices = Generator[None, None, Result]  # Work that pauses now and then, and returns one result.
# Seconds. Work should pause about this often, so that a frame has room for a slice. A browser
# runs Python at about half the speed, and aims for half the frames.
SLICE = 0.02 if sys.platform == "emscripten" else 0.01


class Job(Generic[Result]):
    def __init__(
        self,
        work: Work[Result],
        progress: Progress | None = None,
        inline: bool = False,
        allowance: float = SLICE,
    ) -> None:
        """When inline, each `poll` runs the work for about `allowance` seconds."""
        self.progress, self._allowance = progress or Progress(), allowance
        self.is_done = False  # Whether it has ended, and `poll` has given all that came of it.
        self._results: deque[Result] = deque()
        self._error: Exception | None = None
        self._ended, self._steps = threading.Event(), self._run(work)
        self.is_inline = inline
        try:
            if not inline:
                threading.Thread(target=deque, args=(self._steps, 0), daemon=True).start()
        except RuntimeError:
            self.is_inline = True

    @classmethod
    def of(cls, function: Callable[[Progress], Result], progress: Progress | None = None) -> Self:
        """For work that has one result, and cannot pause."""
        return cls(partial(once, function), progress)

    def poll(self, seconds: float = 0) -> list[Result]:
        """The new results, after waiting up to so long for its end. Raises whatever ended it."""
        if self.is_inline:
            deadline = time.perf_counter() + max(seconds, self._allowance)
            next(self._steps, None)  # However short the allowance is, the work moves on.
            while time.perf_counter() < deadline and not self._ended.is_set():
                next(self._steps, None)
        elif seconds:
            self._ended.wait(seconds)
        has_ended = self._ended.is_set()
        results = [self._results.popleft() for _ in range(len(self._results))]
        self.is_done = has_ended and not (results and self._error)
        if self.is_done and self._error:
            raise self._error
        return results

    def wait(self) -> list[Result]:
        """Wait for the work to end, and return the remaining results."""
        results = self.poll()
        while not self.is_done:
            results += self.poll(1)
        return results

    def cancel(self) -> None:
        """The work stops at its next pause, or when it next reports progress."""
        self.progress.cancel()
        if self.is_inline:
            self._steps.close()
            self._ended.set()

    def _run(self, work: Work[Result]) -> Generator[None, None, None]:
        try:
            with suppress(CancelledError):
                for result in work(self.progress):
                    self.progress.check()
                    if result is not None:
                        self._results.append(result)
                    yield
        except Exception as error:  # `poll` raises it, for whoever is waiting.
            self._error = error
        finally:
            self._ended.set()


def once(function: Callable[[Progress], Result], progress: Progress) -> Iterator[Result]:
    yield function(progress)


def finished(work: Slices[Result]) -> Result:
    """Do it all now, with no pause."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
