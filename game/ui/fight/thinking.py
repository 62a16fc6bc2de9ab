"""An agent's thinking, of which a screen does a slice in each frame while it goes on drawing."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from game.core.jobs.job import Job, Slices


class Thinking:
    def __init__(self, guard: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        """Each slice runs within the `guard`."""
        self._guard = guard
        self._job: Job[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, work: Slices[None]) -> None:
        """Work that is quick is done at once. Any that is under way is finished first."""
        self.finish()
        self._job = Job(lambda _: work, inline=True)
        self.advance()

    def keep_at(self, work: Callable[[], Slices[None]]) -> None:
        """Go on with what is under way, or else start this."""
        if self.is_busy:
            self.advance()
        else:
            self.start(work())

    def advance(self) -> None:
        if job := self._job:
            with self._guard():
                self._job = None  # Work that raises is not taken up again.
                job.poll()
                self._job = None if job.is_done else job

    def finish(self) -> None:
        while self.is_busy:
            self.advance()
