"""Runs the real build in its own process, and tries each policy on the way. Nothing is stored."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from ai.compiling import CompilerMissingError
from game.core.compare.model_cache import ModelCache
from game.core.game import AnyGame
from game.core.jobs.job import Job
from game.core.jobs.parallel import ALL_CORES
from game.core.jobs.progress import Checkpoint, Progress
from game.core.jobs.worker import Worker
from game.core.records.fight import AnyRecord
from game.core.rules.engine import COMPILED
from game.core.session import Session
from game.storage.errors import InputError

FIGHTS = 200  # For each point of a curve.
_POINTS = 14  # At most, for each learner. They lie closer early on, where most is learned.


@dataclass(frozen=True)
class CurvePoint:
    learner: str
    steps: int
    budget: int
    win_rate: float
    sample: AnyRecord | None  # A fight, at a learner's first point and at its last.


class BuildWatch:
    def __init__(self, game: AnyGame) -> None:
        self.curves: dict[str, list[CurvePoint]] = {}
        self._worker, self._ending = Worker(), ""
        self._job: Job[CurvePoint] = self._worker.start(partial(_build, game))

    @property
    def has_ended(self) -> bool:
        return bool(self._ending)

    @property
    def status(self) -> tuple[str, float]:
        """In words, and as the share that is done."""
        progress = self._job.progress
        return (self._ending, 1.0) if self._ending else (progress.stage, progress.share)

    def advance(self) -> None:
        """Take in the news. It never waits."""
        try:
            for point in self._job.poll():
                self.curves.setdefault(point.learner, []).append(point)
            if self._job.is_done:
                self._ending = "Built. The game keeps the agent that it had."
        except (InputError, CompilerMissingError) as error:
            self._ending = f"The build has failed: {error}"
        if self._ending:
            self.close()

    def close(self) -> None:
        self._worker.close()


class CheckpointEvaluator:
    """Plays a few of the checkpoints with the game's bot, always on the same seeds."""

    def __init__(self, game: AnyGame) -> None:
        self._game = ModelCache().loaded(game)
        self._buckets: dict[str, int] = {}

    def point(self, checkpoint: Checkpoint) -> CurvePoint | None:
        learner, share = checkpoint.learner, checkpoint.steps / checkpoint.budget
        bucket, before = int(_POINTS * share**0.5), self._buckets.get(learner)
        if bucket == before:
            return None
        self._buckets[learner] = bucket
        game = replace(self._game, agent=replace(self._game.agent, make=checkpoint.agent))
        seed, sample = game.setup.seed, None
        seeds = range(seed, seed + FIGHTS)
        won = Session(game, seeds, COMPILED).play_round().won
        if before is None or share == 1:
            session = Session(game, [seed], record=True)
            session.play_round()
            sample = session.record
        return CurvePoint(learner, checkpoint.steps, checkpoint.budget, float(won.mean()), sample)


def _build(game: AnyGame, progress: Progress) -> Iterator[CurvePoint | None]:
    """The build has a `Progress` of its own, since a fault in it cancels that."""
    evaluator, points, own = CheckpointEvaluator(game), deque[CurvePoint | None](), Progress()
    own.on_checkpoint = lambda checkpoint: points.append(evaluator.point(checkpoint))
    build = Job.of(partial(game.mode.build, game.written, 0, ALL_CORES), own)
    try:
        while points or not build.is_done:
            progress.stage, progress.total, progress.done = own.stage, own.total, own.done
            yield points.popleft() if points else None
            build.poll(0 if points else 0.05)
    finally:
        build.cancel()
