"""What this machine allows. A shared one can change speed from one second to the next, and two of
its cores may be the halves of one."""

import statistics
import subprocess
import sys
from functools import partial

from tests.benchmarks.measuring import Row, seconds


def rows():
    times = [1000 * seconds(lambda: sum(n * n for n in range(500_000))) for _ in range(400)]
    quick, *_, slow = statistics.quantiles(times, n=20)
    measured = f"{quick:.0f} to {slow:.0f} ms; median {statistics.median(times):.0f} ms"
    yield Row("The machine: one fixed Python loop, 5th to 95th percentile", measured)
    rounds = [[seconds(partial(spin, count)) for count in (1, 2)] for _ in range(12)]
    one, two = map(sum, zip(*rounds, strict=True))
    yield Row("The machine: work done by two unrelated processes", f"{2 * one / two:.2f}× one's")


def spin(count):
    command = [sys.executable, "-c", "sum(n * n for n in range(10_000_000))"]
    for process in [subprocess.Popen(command) for _ in range(count)]:
        process.wait()
