"""How steady this machine is. A shared one can change speed from one second to the next."""

import statistics

from tests.benchmarks.measuring import Row, seconds


def rows():
    times = [1000 * seconds(lambda: sum(n * n for n in range(500_000))) for _ in range(400)]
    quick, *_, slow = statistics.quantiles(times, n=20)
    measured = f"{quick:.0f} to {slow:.0f} ms; median {statistics.median(times):.0f} ms"
    yield Row("The machine: one fixed Python loop, 5th to 95th percentile", "", measured)
