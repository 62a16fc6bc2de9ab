"""An agent's thinking, of which a screen does a slice in each frame while it goes on drawing."""

from game.core.jobs.job import Job, Slices
from game.storage.interrupts import uninterrupted


class Thinking:
    def __init__(self) -> None:
        self._job: Job[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, work: Slices[None]) -> None:
        """Work that is quick is done at once. Any that is under way is finished first."""
        self.finish()
        self._job = Job(lambda _: work, inline=True)
        self.advance()

    def advance(self) -> None:
        """A signal cannot end a slice, so a turn is never left half played."""
        if job := self._job:
            with uninterrupted():
                self._job = None
                job.poll()
                self._job = None if job.is_done else job

    def finish(self) -> None:
        while self.is_busy:
            self.advance()
