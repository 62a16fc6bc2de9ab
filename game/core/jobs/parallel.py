"""Tasks side by side. Each has seeds of its own, so the number of jobs cannot change a result."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from game.core.jobs.job import Job, Result, once
from game.core.jobs.progress import Progress
from game.core.jobs.worker import Worker

ALL_CORES = os.cpu_count() or 1
_Other = TypeVar("_Other")


def on_threads(
    tasks: Sequence[Callable[[], Result]], jobs: int, progress: Progress
) -> list[Result]:
    """For tasks that spend their time in kernels, which release the GIL.

    A fault cancels the other tasks, and is raised.
    """
    waiting = iter(list(enumerate(tasks)))  # Threads can share a list's iterator.

    def take_turns(_: Progress) -> Iterator[tuple[int, Result]]:
        try:
            for number, task in waiting:
                yield number, task()
        except Exception:
            progress.cancel()
            raise

    running: list[Job[tuple[int, Result]]] = [Job(take_turns, progress) for _ in tasks[:jobs]]
    results = dict(pair for job in running for pair in job.wait())
    progress.check()
    return [results[number] for number in range(len(tasks))]


def in_two_processes(
    first: Callable[[int, Progress], Result],
    second: Callable[[], _Other],
    jobs: int,
    progress: Progress,
) -> tuple[Result, _Other]:
    """For a `second` task that holds the GIL. The first must pickle, and has the other jobs."""
    if jobs == 1 or progress.on_checkpoint:  # A checkpoint cannot cross to another process.
        return first(jobs, progress), second()
    with closing(Worker()) as worker:
        results = worker.run(partial(once, partial(first, jobs - 1)), progress)
        tasks: list[Callable[[], Any]] = [lambda: [r for r in results if r is not None], second]
        (one,), other = on_threads(tasks, 2, progress)
    return one, other
