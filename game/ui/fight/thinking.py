"""An agent's thinking, of which a screen does a slice in each frame while it goes on drawing."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from game.core.jobs.job import SLICE, Job, Slices

# Seconds. The stretch of work that overruns this, and then the drawing, must fit in the frame too.
_ALLOWANCE = 0.3 * SLICE


class Thinking:
    def __init__(self, guard: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        """Each slice runs within the `guard`."""
        self._guard = guard
        self._job: Job[None] | None = None
        self._has_just_started = False

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, work: Slices[None]) -> None:
        """Work that is quick is done at once. Any that is under way is finished first."""
        self.finish()
        self._job = Job(lambda _: work, inline=True, allowance=_ALLOWANCE)
        self._work()
        self._has_just_started = True

    def start_or_continue(self, work: Callable[[], Slices[None]]) -> None:
        """Go on with what is under way, or else start this."""
        if self.is_busy:
            self._work()
        else:
            self.start(work())

    def advance(self) -> None:
        """Once a frame. The frame in which the work started has had its slice."""
        if not self._has_just_started:
            self._work()
        self._has_just_started = False

    def _work(self) -> None:
        if job := self._job:
            with self._guard():
                self._job = None  # Work that raises is not taken up again.
                job.poll()
                self._job = None if job.is_done else job

    def finish(self) -> None:
        while self.is_busy:
            self._work()
