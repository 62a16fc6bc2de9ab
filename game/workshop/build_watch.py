"""Runs the real build in its own process, and tries each policy on the way. Nothing is stored."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from multiprocessing.queues import Queue
from queue import Empty
from threading import Event, Thread

from ai.compiling import CompilerMissingError
from game.core.progress import ALL_CORES, Checkpoint, Progress
from game.core.records.fight import AnyRecord
from game.core.rules.engine import COMPILED
from game.core.session import Session
from game.storage.errors import InputError
from game.workshop.condition import Condition
from game.workshop.model_cache import ModelCache
from game.workshop.worker import PROCESSES, keep_quiet

FIGHTS = 200  # For each point of a curve.
_POINTS = 14  # At most, for each learner. They lie closer early on, where most is learned.
_REPORT_EVERY = 0.25  # Seconds.


@dataclass(frozen=True)
class Point:
    learner: str
    steps: int
    budget: int
    win_rate: float
    sample: AnyRecord | None  # A fight, at a learner's first point and at its last.


@dataclass(frozen=True)
class Status:
    words: str
    share: float
    has_ended: bool = False


class BuildWatch:
    def __init__(self, condition: Condition) -> None:
        self.curves: dict[str, list[Point]] = {}
        self.status = Status("Starting", 0.0)
        self._news: Queue[Point | Status] = PROCESSES.Queue()
        self._process = PROCESSES.Process(target=_build, args=(condition, self._news), daemon=True)
        self._process.start()

    def advance(self) -> None:
        """Take in the news. It never waits."""
        is_alive = self._process.is_alive()
        for news in self._waiting():
            if isinstance(news, Point):
                self.curves.setdefault(news.learner, []).append(news)
            else:
                self.status = news
        if not (is_alive or self.status.has_ended):
            self.status = replace(self.status, words="The build has failed.", has_ended=True)

    def close(self) -> None:
        self._process.terminate()

    def _waiting(self) -> Iterator[Point | Status]:
        try:
            while True:
                yield self._news.get_nowait()
        except Empty:
            return


class CheckpointEvaluator:
    """Plays a few of the checkpoints with the condition's bot, always on the same seeds."""

    def __init__(self, condition: Condition) -> None:
        self._condition, self._game = condition, ModelCache().game(condition)
        self._buckets: dict[str, int] = {}

    def point(self, checkpoint: Checkpoint) -> Point | None:
        learner, share = checkpoint.learner, checkpoint.steps / checkpoint.budget
        bucket, before = int(_POINTS * share**0.5), self._buckets.get(learner)
        if bucket == before:
            return None
        self._buckets[learner] = bucket
        opening, seed = self._condition.opening, self._condition.setup.seed
        agent, sample = replace(opening.agent, make=checkpoint.agent), None
        seeds = range(seed, seed + FIGHTS)
        won = Session(self._game, agent, opening.lineup, seeds, COMPILED).play_round().won
        if before is None or share == 1:
            session = Session(self._game, agent, opening.lineup, [seed], record=True)
            session.play_round()
            sample = session.record
        return Point(learner, checkpoint.steps, checkpoint.budget, float(won.mean()), sample)


def _build(condition: Condition, news: "Queue[Point | Status]") -> None:
    keep_quiet()
    progress, evaluator, is_over = Progress(), CheckpointEvaluator(condition), Event()
    parent = PROCESSES.parent_process()

    def report() -> None:
        while not is_over.wait(_REPORT_EVERY):
            news.put(Status(progress.stage, progress.share))
            if parent and not parent.is_alive():
                news.cancel_join_thread()
                progress.cancel()

    def evaluate(checkpoint: Checkpoint) -> None:
        if point := evaluator.point(checkpoint):
            news.put(point)

    progress.on_checkpoint = evaluate
    (reporter := Thread(target=report, daemon=True)).start()
    try:
        condition.mode.build(condition.written, 0, ALL_CORES, progress)
        words = "Built. The game keeps the agent that it had."
    except (InputError, CompilerMissingError) as error:
        words = str(error)
    is_over.set()
    reporter.join()
    news.put(Status(words, 1.0, has_ended=True))
