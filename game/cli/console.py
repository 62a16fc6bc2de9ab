"""Messages and progress. They go to stderr, so that stdout holds results alone."""

import errno
import io
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO

from game.core.host import Host
from game.core.jobs.job import Job, Result
from game.core.jobs.progress import Progress


def prepare_streams() -> None:
    """So that no text, and no closed stream, makes printing fail."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w")))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def flush_or_discard(stream: TextIO) -> None:
    """What a stream cannot take must go, or Python's last flush would fail in its turn."""
    try:
        stream.flush()
    except OSError:
        _discard(stream)


def _discard(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(message: str) -> None:
    """The work goes on even if nobody is listening."""
    with suppress(OSError):
        print(message, file=sys.stderr)
    flush_or_discard(sys.stderr)


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to one as an invalid argument."""
    return error.errno == errno.EPIPE or (error.errno == errno.EINVAL and not error.filename)


def print_while_working(text: str) -> None:
    """For work that has more to store, and so goes on after its reader has left."""
    try:
        print(text)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        _discard(sys.stdout)


def progress_bar(**options: Any) -> Any:
    """It is drawn only on a terminal."""
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # Its own lock is a semaphore, which an interrupt would leak.
    return tqdm(disable=None, leave=False, **options)


class _Terminal(Host):
    def notify(self, message: str) -> None:
        say(message)

    def run(self, work: Callable[[Progress], Result]) -> Result:
        """As a job, so that this thread is free to draw a bar and to hear Ctrl-C."""
        layout, shown = "{desc} {percentage:3.0f}% |{bar}| {elapsed}", None
        with progress_bar(total=1.0, bar_format=layout) as bar:
            # The result is in a list, since a job takes None for a pause.
            job = Job.of(lambda progress: [work(progress)])
            try:
                while not (results := job.poll(0.2)):
                    bar.n, stage = job.progress.share, job.progress.stage
                    bar.set_description_str(stage)
                    if bar.disable and shown != (shown := (stage, int(bar.n * 5))):
                        say(f"{stage}: {bar.n:.0%}")
            except KeyboardInterrupt:
                job.cancel()
                job.wait()
                raise
        return results[0][0]


TERMINAL = _Terminal()
