"""What a run needs built: the ally for each encounter, the rival, and the relics' worths."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from game.board.mode import BOARD
from game.board.model import BoardModel
from game.core.agent import required
from game.core.game import AnyGame
from game.core.host import Host
from game.core.jobs.parallel import ALL_CORES, on_threads
from game.core.jobs.progress import Progress
from game.core.models.building import BuildReport
from game.core.models.finding import build_model, find_stored, model_for
from game.core.records.replay import EXPEDITION
from game.duel.mode import DUEL as DUEL_MODE
from game.duel.model import DuelModel
from game.duel.training.upgrade import SOLUTION
from game.expedition.course import Course
from game.expedition.course_file import DUEL
from game.expedition.relic_values import RelicValues, measure_worths, worths_fingerprint
from game.expedition.run import Run
from game.storage.folders import user_folder
from game.storage.model_file import write_model


class RunModels:
    """Each is found, or built, when it is first needed, and then kept."""

    def __init__(self, course: Course, host: Host, folder: Path | None = None) -> None:
        self.course, self._host, self._folder = course, host, folder
        self._allies: dict[str, BoardModel] = {}

    def ally(self, encounter: str) -> BoardModel:
        if encounter not in self._allies:
            self._allies[encounter] = model_for(
                BOARD, self.course.scenarios[encounter], self._host, self._folder
            )
        return self._allies[encounter]

    @cached_property
    def rival(self) -> DuelModel:
        return model_for(DUEL_MODE, self.course.duel, self._host, self._folder, [SOLUTION])

    @cached_property
    def worths(self) -> RelicValues:
        if worths := self._stored_worths():
            return worths
        self._host.log("The relics' worths are not known for these rules, so they are measured.")
        self.measure_worths(user_folder("models"), 0, ALL_CORES)
        return required(self._stored_worths())

    def load_all(self, with_worths: bool = True) -> None:
        """So that nothing has to be built in the middle of a run. Only bots need the worths."""
        _ = self.rival
        for encounter in self.course.encounters:
            self.ally(encounter)
        if with_worths:
            _ = self.worths

    def game(self, run: Run) -> AnyGame:
        """Of the run's present encounter."""
        name = run.state.encounter or DUEL
        return replace(run.game(), model=self.rival if name == DUEL else self.ally(name))

    def measure_worths(self, out: Path, seed: int, jobs: int) -> Path:
        allies = list(map(self.ally, self.course.encounters))
        arrays = self._host.run(partial(measure_worths, self.course, allies, seed, jobs))
        return write_model(out, EXPEDITION, worths_fingerprint(self.course), arrays, {"seed": seed})

    def _stored_worths(self) -> RelicValues | None:
        advice = "Delete it, or replace it with `build_model expedition`."
        names = [worths_fingerprint(self.course)]
        unpack = partial(RelicValues.from_arrays, self.course)
        return find_stored(EXPEDITION, names, self._folder, unpack, lambda _: advice)


def build_expedition(
    course: Course,
    host: Host,
    folder: Path | None,
    seed: int,
    jobs: int | None,
    on_built: Callable[[BuildReport], object],
) -> None:
    """`on_built` is given the report of each encounter's model."""
    jobs = jobs or ALL_CORES
    for report in host.run(partial(_build_encounters, course, folder, seed, jobs)):
        on_built(report)
    if course.duel_path:  # The long duel has a build of its own.
        on_built(
            host.run(
                partial(build_model, DUEL_MODE, course.duel, folder=folder, seed=seed, jobs=jobs)
            )
        )
    started = time.perf_counter()
    path = RunModels(course, host, folder).measure_worths(
        folder or user_folder("models"), seed, jobs
    )
    host.log(
        f"{EXPEDITION}: {path}\n  what each relic is worth, {time.perf_counter() - started:.1f} s"
    )


def _build_encounters(
    course: Course, folder: Path | None, seed: int, jobs: int, progress: Progress
) -> list[BuildReport]:
    def build(name: str) -> BuildReport:
        report = build_model(BOARD, course.scenarios[name], progress.part(), folder, seed)
        progress.advance(1)
        return report

    progress.stage, progress.total = "Learning each encounter", len(course.encounters)
    return on_threads([partial(build, name) for name in course.encounters], jobs, progress)
