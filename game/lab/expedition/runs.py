"""Whole runs of a bot beside an ally, and what is counted in them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ai.arrays import Flags
from ai.intervals import Difference, wilson
from game.core.compare.comparison import Comparison
from game.core.compare.measures import WINS
from game.core.jobs.parallel import ALL_CORES, in_processes
from game.core.jobs.progress import Progress
from game.core.records.replay import EXPEDITION
from game.core.rules.engine import COMPILED
from game.core.session import Round
from game.core.setup import Setup
from game.expedition.autoplay import WORTH_COMPILING, next_encounter
from game.expedition.course_file import DUEL
from game.expedition.drafting import pick_relic
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.expedition.state import EncounterResult, RunState
from game.lab.bench import experiment_seeds
from game.lab.board.turns import happened, offered
from game.lab.findings import Sample, Study
from game.storage.folders import shipped
from game.storage.settings import Difficulty

PLUS, BLIND, LAST, SCRIPT = "implant-plus", "implant-blind", "implant-last", "scripted-adaptive"


class Condition(NamedTuple):
    bot: str  # With commas, each of several bots plays an equal share of the runs.
    difficulty: Difficulty
    ally: str = PLUS
    foe_health: float = 1.0
    weapon: str | None = None  # To be carried throughout, whatever is offered.
    counts_options: bool = False  # Whether to count what each turn offers the player.


@dataclass(frozen=True)
class Draft:
    offer: Sequence[str]
    pick: str


@dataclass(frozen=True)
class Runs:
    """The runs of one condition.

    Each goes on after a lost fight, so that a weaker side meets the later fights as often.
    """

    condition: str
    runs: Sequence[Run]
    drafts: Sequence[Draft]
    counts: Counter[str]  # From `_counted`, `offered` and `happened`, over all board fights.
    before_the_last: Sequence[RunState]  # Each run, as it came to its last stage.

    @classmethod
    def played(
        cls,
        models: RunModels,
        condition: Condition,
        seeds: Sequence[int],
        progress: Progress,
    ) -> "Runs":
        bots, level, ally, foe_health, *_ = condition
        setup = Setup(EXPEDITION, ally, scenario=models.course.path, difficulty=level)
        runs = [
            Run(replace(setup, bot=bot, seed=seed), foe_health=foe_health)
            for seed, bot in zip(seeds, cycle(bots.split(",")))
        ]
        drafts, counts, states = [], Counter[str](), []
        for run in runs:
            while not run.is_complete:
                if run.has_draft:
                    drafts.append(Draft(run.offer, _pick(run, models, condition.weapon)))
                    run.draft(drafts[-1].pick)
                if run.stage == len(run.route) - 1:
                    states.append(run.state.model_copy(deep=True))
                counts += _play_stage(run, models, condition.counts_options)
            progress.advance(1)
        tougher = f", foe health x{foe_health}" if foe_health != 1 else ""
        weapon = f", {condition.weapon}" if condition.weapon else ""
        return cls(f"{setup.difficulty}{tougher}{weapon}", runs, drafts, counts, states)

    @property
    def won(self) -> Flags:
        return np.array([run.is_won for run in self.runs])

    @property
    def won_text(self) -> str:
        """The share of the runs that were won, with its 95% interval."""
        low, high = wilson(float(self.won.mean()), len(self.won))
        return f"{percent(self.won)} ({low:.0%} to {high:.0%})"

    @property
    def fights(self) -> list[list[EncounterResult]]:
        """Each run's board fights."""
        return [run.state.boards for run in self.runs]

    @property
    def fights_won(self) -> Flags:
        """[run, board fight]"""
        return np.array([[each.won for each in fights] for fights in self.fights])

    def lead_over(self, other: "Runs") -> Difference:
        """The lead in board fights won, in percentage points."""
        return Comparison.of(other.board_rounds, self.board_rounds).difference(WINS)

    def share(self, part: str, whole: str) -> float:
        """The ratio of two of the counts."""
        return self.counts[part] / max(1, self.counts[whole])

    @property
    def duels_won(self) -> Flags:
        return np.array([each.won for run in self.runs for each in run.state.duels])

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

        bot = "+".join(dict.fromkeys(Path(run.setup.bot or "").stem for run in self.runs))
        keys = "won", "score", "turns"
        return [
            Round(bot, *(column(stage, key) for key in keys)) for stage in zip(*runs, strict=True)
        ]


Played = Mapping[Condition, Runs]


def seeds_for(seed: int, runs: float) -> range:
    return experiment_seeds(seed, max(1, round(runs)))


def play_all(
    study: Study, models: RunModels, seeds: Mapping[Condition, Sequence[int]], progress: Progress
) -> Played:
    """Play each condition's runs, and add their rounds to the study."""
    tasks = [partial(Runs.played, models, *each) for each in seeds.items()]
    is_long = max(map(len, seeds.values())) >= WORTH_COMPILING
    progress.stage = "Playing whole runs"
    results = in_processes(tasks, ALL_CORES if is_long else 1, progress)
    played = dict(zip(seeds, results, strict=True))
    study.samples += [sample for each in played.values() for sample in each.samples()]
    return played


def percent(flags: Sequence[bool] | np.ndarray) -> str:
    return f"{np.mean(flags):.0%}" if len(flags) else "none played"


def middle_range(turns: Sequence[int]) -> str:
    """The range that holds the middle 90% of them."""
    low, high = np.percentile(turns, (5, 95))
    return f"{low:.0f} to {high:.0f}"


def lab_bot(name: str) -> str:
    return str(shipped("data", "lab", "board", f"{name}.yaml"))


def _pick(run: Run, models: RunModels, weapon: str | None) -> str:
    if weapon is None:
        return pick_relic(run, models.worths)
    trinkets = [name for name in run.offer if name not in run.course.common.weapons]
    return pick_relic(run, models.worths, trinkets) if run.weapon else weapon


def _play_stage(run: Run, models: RunModels, counts_options: bool) -> Counter[str]:
    session, counts = next_encounter(run, models, COMPILED), Counter[str]()
    is_board, match = run.state.encounter != DUEL, session.match
    session.next_round()
    while not session.over:
        if is_board and counts_options:
            counts += offered(match.env, match.commit())
        session.step()
        if is_board and counts_options:
            counts += happened(match.env, [0])
    run.finish(session)
    return counts + _counted(run, session.traces[0]) if is_board else counts


def _counted(run: Run, trace: Sequence[dict[str, Any]]) -> Counter[str]:
    """How often the ally's forecasts and deductions were right in a fight."""
    weapons = run.course.common.weapons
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
