"""A process that runs jobs, so that they have a core and an interpreter to themselves.

It is a new Python that imports only what its work needs. `multiprocessing` would run the user's
main script again, and start a helper process that complains when the terminal closes.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ai.compiling import cache_folder, cache_in
from game.core.jobs.job import Job, Result, Work
from game.core.jobs.progress import Progress
from game.storage.errors import InputError

_REPORT_EVERY = 0.03  # Seconds.
_MORE, _STOP = "more", "stop"  # The requests, besides new work.
# Its parent hears Ctrl-C. It ends when its input does.
_PROGRAM = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[2:]
from {__name__} import serve
serve(sys.argv[1])
"""


class WorkerDiedError(InputError):
    pass


class Worker:
    """Its work and the results must pickle. With no process, the work runs in this one."""

    def __init__(self, spawns: bool = True) -> None:
        self._process, self._is_closed = _spawn() if spawns else None, False
        self._in_use = threading.Lock()
        self._job: Job[Any] | None = None

    @property
    def is_inline(self) -> bool:
        """Whether its work takes this process's time."""
        return self._process is None

    def start(self, work: Work[Result]) -> Job[Result]:
        """It takes one job at a time, so this cancels the last."""
        if self._job:
            self._job.cancel()
        self._job = Job(partial(self.run, work))
        return self._job

    def run(self, work: Work[Result], progress: Progress) -> Iterator[Result | None]:
        """The same work, done in the process. One that has died is replaced for the next work."""
        if self._process is None:
            yield from work(progress)
            return
        with self._in_use:
            progress.check()
            if self._process.poll() is not None and not self._is_closed:
                _end(self._process)
                self._process = _spawn()
            try:
                yield from self._relay(work, progress)
            finally:
                with suppress(WorkerDiedError):
                    self._ask(_STOP)

    def close(self) -> None:
        self._is_closed = True
        if self._job:
            self._job.cancel()
        if self._process:
            _end(self._process)

    def _relay(self, request: object, progress: Progress) -> Iterator[Any]:
        is_done, counted = False, 0
        while not is_done:
            if isinstance(reply := self._ask(request), Exception):
                raise reply
            results, is_done, stage, total, done = reply
            if stage:
                progress.stage, progress.total = stage, total
            progress.advance(done - counted)
            request, counted = _MORE, done
            yield from results or [None]

    def _ask(self, request: object) -> Any:
        process, message = self._process, pickle.dumps(request)
        if process and process.stdin and process.stdout:
            with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
                process.stdin.write(message)
                process.stdin.flush()
                return pickle.load(process.stdout)
            _end(process)
        raise WorkerDiedError("the background process was stopped, perhaps for want of memory")


def _spawn() -> subprocess.Popen[bytes] | None:
    command = [sys.executable, "-P", "-c", _PROGRAM, str(cache_folder() or ""), *sys.path]
    pipe, errors = subprocess.PIPE, None if sys.__stderr__ else subprocess.DEVNULL
    try:
        return subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=errors, start_new_session=True
        )
    except OSError:
        return None


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # This closes its pipes, and waits for it.
        process.kill()


def serve(kernel_folder: str) -> None:
    """The process's own side. Each request gets one reply."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    warnings.simplefilter("ignore")  # Its parent has already given the files' warnings.
    if kernel_folder:
        cache_in(Path(kernel_folder))
    progress = Progress()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            reply: object = None
            if callable(request := pickle.load(sys.stdin.buffer)):
                progress = Progress(stage="")
                job: Job[Any] = Job(request, progress)
            if request == _STOP:
                progress.cancel()
            else:
                reply = _report(job)
            pickle.dump(reply, replies)
            replies.flush()
    os._exit(0)  # At once, though a thread may be compiling.


def _report(job: Job[Any]) -> object:
    try:
        results, progress = job.poll(_REPORT_EVERY), job.progress
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return error
    return results, job.is_done, progress.stage, progress.total, progress.done
