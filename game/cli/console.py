"""Messages and progress. They go to stderr, so that stdout holds results alone."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from tqdm import tqdm

from game.match.building import Progress

Result = TypeVar("Result")


def say(message: str) -> None:
    print(message, file=sys.stderr)


def with_progress(work: Callable[[Progress], Result]) -> Result:
    """Run long work on a thread, so that this one is free to draw a bar and to hear Ctrl-C."""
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
