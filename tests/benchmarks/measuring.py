"""What the benchmarks share: a row of the report, and a stopwatch."""

import time
from dataclasses import dataclass

ABOUT = 1.1  # A target given as "about" is met within a tenth of it.


@dataclass(frozen=True)
class Row:
    what: str
    target: str
    measured: str
    met: bool | None = None  # None where there is no target.

    def markdown(self):
        verdict = "" if self.met is None else "yes" if self.met else "no"
        return f"| {self.what} | {self.target} | {self.measured} | {verdict} |"


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best_seconds(*works, repeats=3):
    """The quickest run of each. They take turns, so that a busy spell slows them all alike."""
    rounds = [[seconds(work) for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]
