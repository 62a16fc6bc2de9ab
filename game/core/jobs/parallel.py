"""Tasks side by side. Each has seeds of its own, so the number of jobs cannot change a result."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial

from game.core.jobs.job import Job, Result, once
from game.core.jobs.progress import Progress
from game.core.jobs.worker import Worker

ALL_CORES = os.cpu_count() or 1


def on_threads(
    tasks: Sequence[Callable[[], Result]], jobs: int, progress: Progress
) -> list[Result]:
    """For tasks that spend their time in kernels, which release the GIL.

    A fault cancels the other tasks, and is raised.
    """
    waiting = deque(enumerate(tasks))

    def take_turns(_: Progress) -> Iterator[tuple[int, Result]]:
        try:
            for number, task in _until_empty(waiting.popleft):
                yield number, task()
        except Exception:
            progress.cancel()
            raise

    running: list[Job[tuple[int, Result]]] = [Job(take_turns, progress) for _ in tasks[:jobs]]
    results = dict(pair for job in running for pair in job.wait())
    progress.check()
    return [results[number] for number in range(len(tasks))]


def in_processes(
    tasks: Sequence[Callable[[Progress], Result]], jobs: int, progress: Progress
) -> list[Result]:
    """For tasks that hold the GIL. They must pickle.

    Workers take them from the front, and this process, which needs no time to start, from the back.
    """
    if jobs == 1 or progress.on_checkpoint:  # A checkpoint cannot cross to another process.
        return [task(progress) for task in tasks]
    waiting, results = deque(enumerate(tasks)), dict[int, Result]()

    def work_here() -> None:
        for number, task in _until_empty(waiting.pop):
            results[number] = task(progress)

    def work_elsewhere() -> None:
        with closing(Worker()) as worker:
            for number, task in _until_empty(waiting.popleft):
                steps = worker.run(partial(once, task), progress)
                (results[number],) = (each for each in steps if each is not None)

    runners = [work_here, *(work_elsewhere for _ in tasks[1:jobs])]
    on_threads(runners, len(runners), progress)
    return [results[number] for number in range(len(tasks))]


def _until_empty(take: Callable[[], Result]) -> Iterator[Result]:
    """From a deque that threads share."""
    with suppress(IndexError):
        while True:
            yield take()
