"""Background jobs, wherever they run."""

import os
import signal
from contextlib import closing
from functools import partial

import pytest

from game.core.jobs.job import Job
from game.core.jobs.parallel import in_processes, on_threads
from game.core.jobs.progress import Progress
from game.core.jobs.worker import Worker, WorkerDiedError
from game.storage.errors import InputError
from tests.core.work import endless, failing, process_id, squares


@pytest.fixture(scope="module")
def worker():
    with closing(Worker()) as worker:
        yield worker


@pytest.fixture(params=["inline", "thread", "process"])
def start(request, worker):
    return {"inline": partial(Job, inline=True), "thread": Job, "process": worker.start}[
        request.param
    ]


def first_result(job):
    while not (results := job.poll(0.01)):
        assert not job.is_done
    return results[0]


def test_a_job_gives_its_results_and_its_progress(start):
    job = start(partial(squares, 5))
    assert job.wait() == [0, 1, 4, 9, 16]
    assert (job.is_done, job.progress.stage, job.progress.share) == (True, "Squaring", 1)


def test_a_fault_comes_after_the_results_before_it(start):
    job = start(failing)
    assert first_result(job) == 1
    with pytest.raises(InputError, match="it went wrong"):
        job.wait()


def test_a_cancelled_job_ends_quietly(start):
    first_result(job := start(endless))
    job.cancel()
    job.wait()
    assert job.is_done and job.poll() == []


def test_an_inline_job_runs_only_while_it_is_polled():
    job = Job(partial(squares, 10**9), inline=True)
    assert job.progress.done == 0
    job.poll()
    assert 0 < job.progress.done < 10**9 and not job.is_done


def test_a_killed_worker_says_so_and_then_takes_more_work(worker):
    process = first_result(job := worker.start(endless))
    assert process != os.getpid()
    os.kill(process, signal.SIGTERM)
    with pytest.raises(WorkerDiedError):
        job.wait()
    assert worker.start(partial(squares, 3)).wait() == [0, 1, 4]


def test_new_work_takes_over_a_worker(worker):
    first_result(old := worker.start(endless))
    assert worker.start(partial(squares, 3)).wait() == [0, 1, 4]
    assert old.progress.is_cancelled


def test_tasks_are_shared_among_processes_and_their_progress_adds_up():
    first, second = in_processes([process_id, process_id], 2, progress := Progress())
    assert (first != os.getpid(), second, progress.done) == (True, os.getpid(), 10)


def test_a_fault_is_reported_and_not_the_cancelling_that_it_causes():
    progress = Progress()

    def until_cancelled():
        while True:
            progress.check()

    def nested_fault():
        return on_threads([lambda: 1 / 0], 1, progress)

    with pytest.raises(ZeroDivisionError):
        on_threads([until_cancelled, nested_fault], 2, progress)
