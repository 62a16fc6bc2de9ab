"""Messages and progress. They go to stderr, so that stdout holds results alone."""

import io
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TextIO, TypeVar

from game.core.progress import Progress

Result = TypeVar("Result")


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
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(message: str) -> None:
    """The work goes on even if nobody is listening."""
    with suppress(OSError):
        print(message, file=sys.stderr)
    flush_or_discard(sys.stderr)


def with_progress(work: Callable[[Progress], Result]) -> Result:
    """Run long work on a thread, so that this one is free to draw a bar and to hear Ctrl-C."""
    from tqdm import tqdm

    progress, is_terminal = Progress(), sys.stderr.isatty()
    layout = "{desc} {percentage:3.0f}% |{bar}| {elapsed}"
    bar = tqdm(total=1.0, bar_format=layout, disable=not is_terminal, leave=False)
    with ThreadPoolExecutor(1) as pool, bar:
        future, shown = pool.submit(work, progress), None
        try:
            while wait([future], timeout=0.2).not_done:
                bar.n = progress.share
                bar.set_description_str(progress.stage)
                if not is_terminal and shown != (
                    shown := (progress.stage, int(progress.share * 5))
                ):
                    say(f"{progress.stage}: {progress.share:.0%}")
        finally:
            progress.cancel()
        return future.result()
