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
from game.core.jobs.parallel import on_threads
from game.core.jobs.progress import Progress
from game.core.models.fingerprints import fingerprint
from game.expedition.course import DUEL, common_scenario, course, scenario_of, shuffled
from game.expedition.run import Run
from game.storage.model_file import Arrays, checked

_FIGHTS = 30  # For each weapon, relic and encounter.
_WIN = 20  # A win counts for this much beyond its score.


def drafted() -> list[str]:
    return [name for name, relic in common_scenario().relics.items() if relic.drafted]


@dataclass(frozen=True)
class RelicValues:
    # [encounter, weapon, relic]: the planner's mean result with the weapon and then that relic.
    # A weapon with itself is that weapon alone.
    table: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "RelicValues":
        shape = len(course().encounters), len(common_scenario().weapons), len(drafted())
        return cls(checked(arrays, "worths", "f", shape))

    def of(self, encounter: str, weapon: str, relic: str) -> float:
        places = course().encounters.index(encounter), common_scenario().weapons.index(weapon)
        return float(self.table[(*places, drafted().index(relic))])


def worths_fingerprint() -> str:
    return fingerprint([fingerprints(scenario_of(name)) for name in course().encounters])


def measure_worths(
    models: Sequence[BoardModel], seed: int, jobs: int, progress: Progress
) -> Arrays:
    """`models` are those of the course's encounters, in order."""
    progress.stage, progress.total = "Trying each relic", len(models) * _FIGHTS
    pairs = zip(course().encounters, models, strict=True)
    tasks = [partial(_measure, name, model, seed, progress) for name, model in pairs]
    return {"worths": np.array(on_threads(tasks, jobs, progress))}


def _measure(encounter: str, model: BoardModel, seed: int, progress: Progress) -> Floats:
    """Every kit meets the same fights, on hard, where even the best lose some."""
    scenario = scenario_of(encounter).at_difficulty("hard")
    weapons = common_scenario().weapons
    kits = [[*scenario.carries, *dict.fromkeys(pair)] for pair in product(weapons, drafted())]
    planner, results = BOARD.player("planner", scenario), []
    for seeds in derive_seeds(_FIGHTS, "build", seed, "worths").reshape(-1, 1):
        won, scores, _ = play_kits(scenario, model, planner, kits, seeds, is_quick=True)
        results.append(scores + _WIN * won)
        progress.advance(1)
    return np.mean(results, axis=0).reshape(len(weapons), -1)


def pick_relic(run: Run, worths: RelicValues) -> str:
    """The best for the route ahead. A bot with a style keeps to it, and `careless` takes any."""
    player, offer = run.lineup[0].player_on(1), run.offer
    if player.name == "careless":
        return shuffled(offer, run.state.seed, "careless", run.stage)[0]
    if player.style_mix is not None:
        style = common_scenario().styles[int(player.style_mix.argmax())]
        suitable = [name for name in offer if common_scenario().relics[name].style in (None, style)]
        offer = suitable or offer
    ahead = [stage for stage in run.route[run.stage :] if stage != [DUEL]]

    def worth(relic: str) -> float:
        weapon = run.weapon or relic
        return sum(max(worths.of(name, weapon, relic) for name in stage) for stage in ahead)

    return max(offer, key=worth)


def pick_way(run: Run, worths: RelicValues) -> str:
    ways, weapon = run.route[run.stage], run.weapon
    if len(ways) == 1 or weapon is None or run.lineup[0].player_on(1).name == "careless":
        return ways[0]
    return max(ways, key=lambda name: worths.of(name, weapon, weapon))
