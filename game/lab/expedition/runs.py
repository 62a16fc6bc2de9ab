"""Whole runs of the expedition, for its study."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ai.arrays import Flags
from game.core.engine import COMPILED
from game.core.progress import Progress
from game.core.session import Round
from game.expedition.autoplay import play_stage
from game.expedition.course import DUEL
from game.expedition.models import RunModels
from game.expedition.run import Cast, Run
from game.expedition.state import EncounterResult, RunState
from game.lab.findings import Sample
from game.storage.settings import Difficulty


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

    @classmethod
    def played(
        cls,
        models: RunModels,
        cast: Cast,
        level: Difficulty,
        seeds: Sequence[int],
        progress: Progress,
    ) -> "Runs":
        runs, drafts = [Run(RunState(seed=seed, difficulty=level), cast) for seed in seeds], []
        for run in runs:
            while not run.is_complete:
                offer, held = run.offer, len(run.state.relics)
                play_stage(run, models, COMPILED)
                drafts.append(Draft(offer, run.state.relics[held]))
            progress.advance(1)
        tougher = f", foe health x{cast.foe_health}" if cast.foe_health != 1 else ""
        return cls(f"{level}{tougher}", runs, drafts)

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

    @property
    def duels_won(self) -> Flags:
        rounds = (each for run in self.runs for each in run.state.rounds)
        return np.array([each.won for each in rounds if each.encounter == DUEL])

    def samples(self) -> list[Sample]:
        first, seeds, found = self.runs[0], [run.state.seed for run in self.runs], []
        for stage, rounds in enumerate(zip(*(run.state.rounds for run in self.runs), strict=True)):
            columns = ([getattr(each, key) for each in rounds] for key in ("won", "score", "turns"))
            played = Round(first.cast.bot or "", *map(np.array, columns))  # type: ignore[arg-type]
            found.append(Sample(self.condition, first.ally.name, stage + 1, seeds, played))
        return found
