"""Whole runs of a bot beside an ally, and what is counted in them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ai.arrays import Flags
from game.core.compare.comparison import Comparison
from game.core.compare.intervals import Difference
from game.core.compare.measures import WINS
from game.core.jobs.progress import Progress
from game.core.records.replay import EXPEDITION
from game.core.rules.engine import COMPILED
from game.core.session import Round
from game.core.setup import Setup
from game.expedition.autoplay import play_stage
from game.expedition.course import DUEL, common_scenario
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.expedition.state import EncounterResult
from game.lab.findings import Sample
from game.storage.settings import Difficulty

PLUS = "implant-plus"


class Condition(NamedTuple):
    bot: str
    difficulty: Difficulty
    ally: str = PLUS
    foe_health: float = 1.0


@dataclass(frozen=True)
class Draft:
    offer: Sequence[str]
    pick: str


@dataclass(frozen=True)
class Runs:
    """Each goes on after a lost fight, so that a weaker side meets the later fights as often."""

    condition: str
    runs: Sequence[Run]
    drafts: Sequence[Draft]
    counts: Counter[str]  # As `_counted` gives them, over all the board fights.

    @classmethod
    def played(
        cls,
        models: RunModels,
        condition: Condition,
        seeds: Sequence[int],
        progress: Progress,
    ) -> "Runs":
        bot, level, ally, foe_health = condition
        setup = Setup(EXPEDITION, ally, bot, difficulty=level)
        runs, drafts = [Run(replace(setup, seed=seed), foe_health=foe_health) for seed in seeds], []
        counts = Counter[str]()
        for run in runs:
            while not run.is_complete:
                offer, held = run.offer, len(run.state.relics)
                session = play_stage(run, models, COMPILED)
                if run.state.rounds[-1].encounter != DUEL:
                    counts += _counted(run, session.traces[0])
                drafts.append(Draft(offer, run.state.relics[held]))
            progress.advance(1)
        tougher = f", foe health x{foe_health}" if foe_health != 1 else ""
        return cls(f"{setup.difficulty}{tougher}", runs, drafts, counts)

    @property
    def won(self) -> Flags:
        return np.array([run.is_won for run in self.runs])

    @property
    def fights(self) -> list[list[EncounterResult]]:
        """Each run's board fights."""
        return [[each for each in run.state.rounds if each.encounter != DUEL] for run in self.runs]

    @property
    def fights_won(self) -> Flags:
        """[run, board fight]"""
        return np.array([[each.won for each in fights] for fights in self.fights])

    def lead_over(self, other: "Runs") -> Difference:
        """In points of the board fights won."""
        return Comparison.of(other.board_rounds, self.board_rounds).difference(WINS)

    def share(self, part: str, whole: str) -> float:
        """Of two of the counts."""
        return self.counts[part] / max(1, self.counts[whole])

    @property
    def duels_won(self) -> Flags:
        rounds = (each for run in self.runs for each in run.state.rounds)
        return np.array([each.won for each in rounds if each.encounter == DUEL])

    @property
    def board_rounds(self) -> list[Round]:
        return self._by_stage(self.fights)

    def samples(self) -> list[Sample]:
        ally, seeds = self.runs[0].ally.name, [run.state.seed for run in self.runs]
        stages = enumerate(self._by_stage([run.state.rounds for run in self.runs]), 1)
        return [Sample(self.condition, ally, stage, seeds, played) for stage, played in stages]

    def _by_stage(self, runs: Sequence[Sequence[EncounterResult]]) -> list[Round]:
        def column(stage: Sequence[EncounterResult], key: str) -> Any:
            return np.array([getattr(each, key) for each in stage])

        bot, keys = Path(self.runs[0].setup.bot or "").stem, ("won", "score", "turns")
        return [
            Round(bot, *(column(stage, key) for key in keys)) for stage in zip(*runs, strict=True)
        ]


def percent(flags: Sequence[bool] | np.ndarray) -> str:
    return f"{np.mean(flags):.0%}" if len(flags) else "none played"


def _counted(run: Run, trace: Sequence[dict[str, Any]]) -> Counter[str]:
    """How often the ally's forecasts and deductions were right in a fight."""
    weapons = common_scenario().weapons
    carried = {run.weapon, *(name for name in run.state.relics if name not in weapons)}
    counts = Counter(carried=len(carried), found=len(carried & set(trace[-1]["deduced"])))
    for turn in trace:
        moves = [each["move"] for each in turn["expected"]]
        counts.update(
            turns=1,
            named=moves[:1] == [turn["player_move"]],
            among_three=turn["player_move"] in moves,
            deduced=len(turn["deduced"]),
            rightly=len(carried & set(turn["deduced"])),
        )
    return counts
