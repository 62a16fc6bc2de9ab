"""What the benchmarks share: a row of the report, and stopwatches."""

import subprocess
import sys
import time
from dataclasses import dataclass

from game.storage.folders import shipped

# A child's peak memory starts from its parent's, so a small process stands between us and the game.
WATCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.run(sys.argv[1:], capture_output=True).returncode
print(code, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Row:
    what: str
    measured: str

    def markdown(self):
        return f"| {self.what} | {self.measured} |"


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best_seconds(*works, repeats=3):
    """The quickest run of each. They take turns, so that a busy spell slows them all alike."""
    rounds = [[seconds(work) for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def run_game(*arguments, expected_code=0):
    """The seconds and the peak bytes of the real command, start-up included."""
    command = [sys.executable, "-c", WATCHER, sys.executable, shipped("run.py"), *arguments]
    code, spent, peak = subprocess.check_output(command).split()
    assert int(code) == expected_code, arguments
    return float(spent), int(peak) * (1 if sys.platform == "darwin" else 1024)


def timed(method, times):
    """The method, but noting in `times` how long each call takes."""

    def run(*arguments):
        started = time.perf_counter()
        result = method(*arguments)
        times.append(time.perf_counter() - started)
        return result

    return run
