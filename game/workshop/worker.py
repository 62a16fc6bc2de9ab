"""Plays batches of fights in a process of its own, so that the window never waits for them."""

import multiprocessing
import signal
import threading
import warnings
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.pool import AsyncResult

import numpy as np

from ai.arrays import Floats
from ai.compiling import CompilerMissingError
from game.core.rules.engine import COMPILED, INTERPRETED, Engine
from game.workshop.condition import Condition
from game.workshop.measures import Measure
from game.workshop.model_cache import ModelCache

PROCESSES = multiprocessing.get_context("spawn")  # A fork would copy the window and its threads.

# The worker's own state.
_models = ModelCache()
_is_compiled: dict[tuple[str, str | None, str | None], bool] = {}


class Worker:
    """It takes one batch at a time, so work that nobody wants any more cannot pile up."""

    def __init__(self) -> None:
        self._pool = PROCESSES.Pool(1, keep_quiet)
        self._latest: AsyncResult[Floats] | None = None

    @property
    def is_free(self) -> bool:
        return self._latest is None or self._latest.ready()

    def play(
        self, conditions: Sequence[Condition], seeds: range, measures: Sequence[Measure]
    ) -> "AsyncResult[Floats]":
        self._latest = self._pool.apply_async(_play_batch, (conditions, seeds, measures))
        return self._latest

    def close(self) -> None:
        self._pool.terminate()


def keep_quiet() -> None:
    """For a child process. Its parent hears Ctrl+C, and has already given the files' warnings."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")


def measured(
    models: ModelCache,
    condition: Condition,
    seeds: range,
    measures: Sequence[Measure],
    engine: Engine,
) -> Floats:
    """[measure, fight]. Each is a first fight, as in `watch --series`."""
    trace, styles = any(each.kind.needs_trace for each in measures), condition.written.styles
    played = models.session(condition, seeds, engine, trace).play_round()
    fights = [played.as_json(number, trace) for number in range(len(seeds))]
    return np.array([[each.kind.of(each, fight, styles) for fight in fights] for each in measures])


def _play_batch(
    conditions: Sequence[Condition], seeds: range, measures: Sequence[Measure]
) -> Floats:
    """[condition, measure, fight]. Plain Python plays until a thread has compiled the rules."""
    results = []
    for condition in conditions:
        engine = COMPILED if _is_compiled.get(_kernels_of(condition)) else INTERPRETED
        results.append(measured(_models, condition, seeds, measures, engine))
    for condition in conditions:
        if _kernels_of(condition) not in _is_compiled:
            _is_compiled[_kernels_of(condition)] = False
            threading.Thread(target=_compile, args=(condition,), daemon=True).start()
    return np.array(results)


def _kernels_of(condition: Condition) -> tuple[str, str | None, str | None]:
    """Conditions that agree in this call the same kernels."""
    return condition.mode_name, condition.setup.agent, condition.setup.bot


def _compile(condition: Condition) -> None:
    with suppress(CompilerMissingError):
        _models.session(condition, [0], COMPILED, trace=False).play_round()
        _is_compiled[_kernels_of(condition)] = True
