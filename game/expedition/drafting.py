"""How bots draft and choose their way: by what each relic was measured to be worth."""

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
from game.expedition.course import Course, shuffled
from game.expedition.course_file import DUEL
from game.expedition.run import Run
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


def pick_relic(run: Run, worths: RelicValues, among: Sequence[str] = ()) -> str:
    """The relic that is best for the route ahead.

    A bot with a style keeps to it, and `careless` takes one at random.
    """
    player, offer = run.lineup[0].player_on(1), list(among) or run.offer
    if player.name == "careless":
        return shuffled(offer, run.state.seed, "careless", run.stage)[0]
    if player.style_mix is not None:
        style = run.course.common.styles[int(player.style_mix.argmax())]
        suitable = [name for name in offer if run.course.common.relics[name].style in (None, style)]
        offer = suitable or offer
    ahead = [stage for stage in run.route[run.stage :] if stage not in ([], [DUEL])]

    def worth(relic: str) -> float:
        gift = run.gift_with(relic)
        weapon, relic = (relic, gift) if gift else (run.weapon or relic, relic)
        return sum(max(worths.of(name, weapon, relic) for name in stage) for stage in ahead)

    return max(offer, key=worth)


def pick_way(run: Run, worths: RelicValues) -> str:
    ways, weapon = run.route[run.stage], run.weapon
    if len(ways) == 1 or weapon is None or run.lineup[0].player_on(1).name == "careless":
        return ways[0]
    return max(ways, key=lambda name: worths.of(name, weapon, weapon))
