"""The window as a host: trouble with a file is a notice, and the game goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.core.host import Host
from game.core.jobs.job import Result
from game.core.jobs.progress import Progress
from game.core.players.own_class import AgentError
from game.storage.errors import InputError
from game.storage.players import Notify


class WindowHost(Host):
    def __init__(self, notify: Notify, why_no_compiler: str = "") -> None:
        self._notify, self._why_no_compiler = notify, why_no_compiler
        self.progress = Progress()  # Cancelling this cancels all that it runs.
        self.building: Progress | None = None  # Of the latest thing that it has run.

    def notify(self, message: str) -> None:
        self._notify(message)

    def log(self, message: str) -> None:
        """The loading screen says it."""

    def run(self, work: Callable[[Progress], Result]) -> Result:
        if self._why_no_compiler:
            raise InputError(self._why_no_compiler)
        self.building = self.progress.part()
        return work(self.building)

    @contextmanager
    def storing(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except AgentError:
            raise
        except InputError as error:
            self.notify(f"{consequence} {error}")
