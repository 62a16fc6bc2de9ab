"""What each relic is worth in each encounter, as measured in simulated fights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from ai.arrays import Floats
from ai.chance import derive_seeds
from game.board.batches import play_kits
from game.board.mode import BOARD
from game.board.model import BoardModel, fingerprints
from game.board.rules.structs import MOST_KITS
from game.core.jobs.parallel import on_threads
from game.core.jobs.progress import Progress
from game.core.models.fingerprints import fingerprint
from game.expedition.course import Course
from game.storage.model_file import Arrays, checked

_WIN_BONUS = 20  # It is added to the score of a fight that is won.


@dataclass(frozen=True)
class RelicValues:
    course: Course
    # [encounter, weapon, relic]: the planner's mean result with the weapon and then that relic.
    # A weapon with itself is that weapon alone.
    table: Floats

    @classmethod
    def from_arrays(cls, course: Course, arrays: Arrays) -> "RelicValues":
        shape = len(course.encounters), len(course.common.weapons), len(course.drafted)
        return cls(course, checked(arrays, "worths", "f", shape))

    def of(self, encounter: str, weapon: str, relic: str) -> float:
        course = self.course
        places = course.encounters.index(encounter), course.common.weapons.index(weapon)
        return float(self.table[(*places, course.drafted.index(relic))])


def worths_fingerprint(course: Course) -> str:
    return fingerprint([fingerprints(course.scenarios[name]) for name in course.encounters])


def measure_worths(
    course: Course, models: Sequence[BoardModel], seed: int, jobs: int, progress: Progress
) -> Arrays:
    """`models` are those of the course's encounters, in order."""
    progress.stage, progress.total = "Trying each relic", len(models) * course.file.trials
    pairs = zip(course.encounters, models, strict=True)
    tasks = [partial(_measure, course, name, model, seed, progress) for name, model in pairs]
    return {"worths": np.array(on_threads(tasks, jobs, progress))}


def _measure(
    course: Course, encounter: str, model: BoardModel, seed: int, progress: Progress
) -> Floats:
    """[weapon, relic]. Every pair plays the same fights, on hard, where even the best lose some."""
    scenario, weapons = course.scenarios[encounter].at_difficulty("hard"), course.common.weapons
    if course.file.rest:  # At full health, mending would count for nothing.
        scenario = scenario.wounded(0, scenario.defend.health // 3)
    kits = [[*scenario.carries, *dict.fromkeys(pair)] for pair in product(weapons, course.drafted)]
    planner, results = BOARD.player("planner", scenario), []
    for seeds in derive_seeds(course.file.trials, "build", seed, "worths").reshape(-1, 1):
        for first in range(0, len(kits), MOST_KITS):
            some = kits[first : first + MOST_KITS]
            won, scores, _ = play_kits(scenario, model, planner, some, seeds, is_quick=True)
            results += (scores + _WIN_BONUS * won).ravel().tolist()
        progress.advance(1)
    means: Floats = np.reshape(results, (course.file.trials, len(weapons), -1)).mean(axis=0)
    return means
