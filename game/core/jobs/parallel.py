"""Tasks side by side. Each has seeds of its own, so the number of jobs cannot change a result."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from game.core.jobs.job import Job, Result, once
from game.core.jobs.progress import Progress
from game.core.jobs.worker import Worker

ALL_CORES = os.cpu_count() or 1
Task = Callable[[Progress], Result]


def on_threads(
    tasks: Sequence[Callable[[], Result]], jobs: int, progress: Progress
) -> list[Result]:
    """For tasks that spend their time in kernels, which release the GIL."""
    return _share_out(tasks, [lambda task: task()] * min(jobs, len(tasks)), progress)


def in_processes(tasks: Sequence[Task[Result]], jobs: int, progress: Progress) -> list[Result]:
    """For tasks that hold the GIL. They must pickle. This process takes its share of them."""
    if progress.on_checkpoint:  # Checkpoints cannot cross to another process.
        return on_threads([partial(task, progress) for task in tasks], jobs, progress)

    def here(task: Task[Result]) -> Result:
        return task(progress)

    def remotely(worker: Worker, task: Task[Result]) -> Result:
        (result,) = (r for r in worker.run(partial(once, task), progress) if r is not None)
        return result

    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Worker())) for _ in tasks[1:jobs]]
        others = (partial(remotely, each) for each in workers)
        return _share_out(tasks, [here, *others], progress)


def _share_out(
    tasks: Sequence[Any], runners: Sequence[Callable[[Any], Result]], progress: Progress
) -> list[Result]:
    """Each runner takes the next task when it is free. A fault cancels the rest, and is raised."""
    waiting = iter(list(enumerate(tasks)))  # Threads can share a list's iterator.

    def take_turns(run: Callable[[Any], Result], _: Progress) -> Iterator[tuple[int, Result]]:
        try:
            for number, task in waiting:
                yield number, run(task)
        except Exception:
            progress.cancel()
            raise

    jobs: list[Job[tuple[int, Result]]] = [
        Job(partial(take_turns, run), progress) for run in runners
    ]
    results = dict(pair for job in jobs for pair in job.wait())
    progress.check()
    return [results[number] for number in range(len(tasks))]
