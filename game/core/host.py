"""What a session needs of whoever runs it: the terminal, the window or a program."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.core.jobs.job import Result
from game.core.jobs.progress import Progress
from game.storage.errors import InputWarning


class Host:
    """The default, which suits a program: it warns, and runs work at once."""

    def notify(self, message: str) -> None:
        warnings.warn(message, InputWarning, stacklevel=1)

    def log(self, message: str) -> None:
        """Say what is going on. A host that shows progress in its own way may leave this out."""
        self.notify(message)

    def run(self, work: Callable[[Progress], Result]) -> Result:
        """Do long work, such as a build."""
        return work(Progress())

    @contextmanager
    def storing(self, consequence: str) -> Iterator[None]:
        """Around the use of a stored file. A host that plays on after a fault says what it cost."""
        yield
