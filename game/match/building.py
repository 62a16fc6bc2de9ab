"""What building a model means in either mode: progress, worker threads and the lesson plan."""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from ai.mdp.action_values import ActionValues, Smoothing
from ai.mdp.builder import Lesson, ModelBuilder, Simulator
from game.storage.errors import InputError
from game.storage.model_file import Arrays

Result = TypeVar("Result")


class _HasStyles(Protocol):
    @property
    def styles(self) -> Sequence[str]: ...


Scenario = TypeVar("Scenario", bound=_HasStyles)

ALL_CORES = os.cpu_count() or 1
MOST_STATES_MET = 1_000_000  # By one MDP. Each costs up to a few kilobytes.

# For each lesson: the share of the steps at which it ends, its exploration, and how much of the
# older counts it keeps.
# The first is the paper's: always the least tried action. Such play never reaches the end of a
# fight, and distorts a coarse state, so its counts all but vanish once they have given a policy.
_PLAN = ((0.05, 1.0, 1.0), (0.15, 0.4, 0.01), (0.30, 0.25, 0.2), (0.60, 0.2, 0.5), (1.00, 0.2, 1.0))
_BACKUPS_PER_STEP = 0.01
_FIRST_CANDIDATE = 0.30  # Earlier policies are too rough to be worth a trial.


class BuildCancelledError(Exception):
    pass


class Progress:
    """Shared by a build's threads and whoever watches it."""

    def __init__(self) -> None:
        self.stage = "Starting"
        self.total = 1
        self.done = 0
        self._cancelled = threading.Event()
        self._lock = threading.Lock()

    @property
    def share(self) -> float:
        return min(1.0, self.done / self.total)

    def advance(self, steps: int) -> None:
        if self._cancelled.is_set():
            raise BuildCancelledError
        with self._lock:
            self.done += steps

    def cancel(self) -> None:
        self._cancelled.set()

    def part(self) -> "Progress":
        """For work within this work: it counts on its own, and is cancelled along with this."""
        part = Progress()
        part._cancelled = self._cancelled
        return part


@dataclass(frozen=True)
class Trained:
    values: ActionValues
    steps: int
    states: int
    backups: int


@dataclass(frozen=True)
class Built:
    arrays: Arrays
    trained: Sequence[Trained]
    win_rate: float  # Of the default agent, with generated players that it did not train on.


@dataclass(frozen=True)
class Workshop(Generic[Scenario]):
    """One build's setting. Each mode adds its generated players."""

    scenario: Scenario
    seed: int
    progress: Progress

    @property
    def styles(self) -> range:
        return range(len(self.scenario.styles))


def fingerprint(mechanics: Any) -> str:
    return hashlib.sha256(json.dumps(mechanics).encode()).hexdigest()[:12]


def run_jobs(tasks: Sequence[Callable[[], Result]], jobs: int, progress: Progress) -> list[Result]:
    """Each task has seeds of its own, so the number of threads cannot change the results."""
    with ThreadPoolExecutor(jobs) as pool:
        futures = [pool.submit(task) for task in tasks]
        finished, _ = wait(futures, return_when="FIRST_EXCEPTION")
        for future in finished:
            if error := future.exception():
                progress.cancel()
                raise error
    return [future.result() for future in futures]


def train(
    simulator: Simulator,
    steps: int,
    discount: float,
    smoothing: Smoothing,
    merit: Callable[[ActionValues], float],
    seed: int,
    progress: Progress,
) -> Trained:
    """Learn in lessons, and keep the policy that does best in real fights."""
    builder = ModelBuilder(simulator, discount, seed)
    policies = []

    def on_steps(count: int) -> None:
        progress.advance(count)
        if builder.experience.state_count > MOST_STATES_MET:
            raise InputError(
                f"the build has met more than the limit of {MOST_STATES_MET:,} states. Lower "
                "`learning.steps_per_style`, or give the scenario fewer cooldowns and statuses"
            )

    for until, explore, keep in _PLAN:
        builder.experience.fade(keep)
        length = max(1, round(until * steps) - builder.steps)
        builder.study(Lesson(length, explore, _BACKUPS_PER_STEP), on_steps)
        builder.solve(accuracy=2e-3)
        if until >= _FIRST_CANDIDATE:
            policies.append(builder.action_values(smoothing))
    best = max(policies, key=merit)
    return Trained(best, builder.steps, builder.experience.state_count, builder.experience.backups)
