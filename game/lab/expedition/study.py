"""`experiment expedition`: whether being understood wins, and whether the game is fair."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from ai.arrays import Flags
from ai.chance import derive_seed
from game.core.compare.comparison import Comparison
from game.core.compare.intervals import Difference, wilson
from game.core.compare.measures import WINS
from game.core.jobs.parallel import ALL_CORES, in_processes
from game.core.jobs.progress import Progress
from game.core.records.replay import EXPEDITION
from game.core.rules.engine import COMPILED
from game.core.session import Round
from game.core.setup import Setup
from game.expedition.autoplay import WORTH_COMPILING, play_stage
from game.expedition.course import DUEL, common_scenario, course
from game.expedition.drafting import drafted
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.expedition.state import EncounterResult, favourite
from game.lab.expedition import single_fights
from game.lab.findings import Sample, Study
from game.storage.settings import Difficulty

FIGHTS_TO_A_RUN = 4  # The runs played are `--rounds` divided by this.
_STYLED = ("melee", "ranged", "healer")
_CURVE: tuple[tuple[str, Difficulty], ...] = (
    *((bot, "normal") for bot in ("careless", *_STYLED, "planner")),
    ("planner", "hard"),
)
_BASELINES = ("scripted-adaptive", "implant-blind")
_TOUGHER = 1.08
_MORE_HEALTH = f"{_TOUGHER - 1:.0%} more foe health"
_READ_BY = 4  # The turn by which the ally is to know the player's class.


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
        setup: Setup,
        foe_health: float,
        seeds: Sequence[int],
        progress: Progress,
    ) -> "Runs":
        runs, drafts = [Run(replace(setup, seed=seed), foe_health=foe_health) for seed in seeds], []
        for run in runs:
            while not run.is_complete:
                offer, held = run.offer, len(run.state.relics)
                play_stage(run, models, COMPILED)
                drafts.append(Draft(offer, run.state.relics[held]))
            progress.advance(1)
        tougher = f", foe health x{foe_health}" if foe_health != 1 else ""
        return cls(f"{setup.difficulty}{tougher}", runs, drafts)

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

        bot, keys = self.runs[0].setup.bot or "", ("won", "score", "turns")
        return [
            Round(bot, *(column(stage, key) for key in keys)) for stage in zip(*runs, strict=True)
        ]


def carry_out(models: RunModels, seed: int, rounds: int, progress: Progress) -> Study:
    study, first = Study(EXPEDITION, "The expedition"), derive_seed("experiment", seed) % 10**12
    seeds = range(first, first + max(1, round(rounds / FIGHTS_TO_A_RUN)))
    progress.total = len(seeds) * (2 * len(_CURVE) + len(_BASELINES) + len(course().encounters))

    # Each is the bot, the difficulty, the ally and the foes' health.
    conditions: list[tuple[str, Difficulty, str | None, float]] = [
        *(("planner", "hard", ally, 1.0) for ally in _BASELINES),
        *((*key, None, health) for health in (1.0, _TOUGHER) for key in _CURVE),
    ]
    tasks = [
        partial(Runs.played, models, Setup(EXPEDITION, ally, bot, difficulty=level), health, seeds)
        for bot, level, ally, health in conditions
    ]
    progress.stage, jobs = "Playing whole runs", ALL_CORES if len(seeds) >= WORTH_COMPILING else 1
    played = dict(zip(conditions, in_processes(tasks, jobs, progress), strict=True))
    study.samples += [sample for each in played.values() for sample in each.samples()]

    def runs(bot: str, level: Difficulty, ally: str | None = None, health: float = 1.0) -> Runs:
        return played[bot, level, ally, health]

    baselines = {ally: runs("planner", "hard", ally) for ally in _BASELINES}
    _being_understood(study, runs("planner", "hard"), baselines)
    _styles(study, runs("planner", "normal"))
    progress.stage = "Each encounter alone"
    single_fights.measure(study, models, seeds, progress)
    usual = {key: runs(*key) for key in _CURVE}
    _curve(study, usual, {key: runs(*key, health=_TOUGHER) for key in _CURVE})
    _relics(study, runs("planner", "normal"))
    return study


def _percent(flags: Sequence[bool] | np.ndarray) -> str:
    return f"{np.mean(flags):.0%}" if len(flags) else "none played"


def _being_understood(study: Study, plus: Runs, baselines: Mapping[str, Runs]) -> None:
    def lead(other: Runs) -> Difference:
        return Comparison.of(other.board_rounds, plus.board_rounds).difference(WINS)

    def wins(played: Runs, name: str) -> list[bool]:
        return [each.won for fights in played.fights for each in fights if each.encounter == name]

    blind, every = baselines["implant-blind"], [plus, *baselines.values()]
    rates = f"{plus.fights_won.mean():.1%} against {blind.fights_won.mean():.1%}"
    study.target(
        "Being understood wins",
        "15 points more of the board fights than implant-blind, on hard",
        f"{lead(blind).text()} points ({rates})",
        lead(blind).mean >= 15,
    )
    study.table(
        "What knowing the player is worth",
        f"The planner's wins on hard, in {len(plus.runs)} runs with each ally. The seeds, drafts "
        "and routes are the same, and a run goes on after a lost fight.",
        ["encounter", "implant-plus", *baselines],
        [
            *([n, *(_percent(wins(each, n)) for each in every)] for n in course().encounters),
            ["all board fights", *(f"{each.fights_won.mean():.1%}" for each in every)],
            ["implant-plus leads by", "", *(lead(each).text() for each in baselines.values())],
            ["whole runs", *(_percent(each.won) for each in every)],
        ],
    )


def _is_read(fight: EncounterResult) -> bool:
    """By its belief when it chooses for that turn."""
    return favourite(fight.beliefs[: _READ_BY - 1][-1]) == fight.strong


def _styles(study: Study, planner: Runs) -> None:
    every = [each for fights in planner.fights for each in fights]
    changed = [b for fights in planner.fights for a, b in pairwise(fights) if a.strong != b.strong]
    follows = [favourite(each.used) == each.strong for each in every]
    read, relearned = list(map(_is_read, every)), list(map(_is_read, changed))
    study.target(
        "Styles are real",
        f"the most used class follows the weapon, and the ally has it by turn {_READ_BY} in 90%",
        f"follows in {_percent(follows)}; read in {_percent(read)}, and in {_percent(relearned)} "
        f"of the {len(changed)} fights after a change of class",
        all(len(flags) and np.mean(flags) >= 0.9 for flags in (follows, read, relearned)),
    )


def _curve(
    study: Study,
    usual: Mapping[tuple[str, Difficulty], Runs],
    tougher: Mapping[tuple[str, Difficulty], Runs],
) -> None:
    rows, shifts = [], []
    for key, played in usual.items():
        low, high = wilson(float(played.won.mean()), len(played.won))
        turns = [each.turns for fights in played.fights for each in fights if each.won] or [0]
        shifts.append(abs(played.won.mean() - tougher[key].won.mean()))
        shifts += abs(played.fights_won.mean(0) - tougher[key].fights_won.mean(0)).tolist()
        rows.append(
            [
                *key,
                f"{_percent(played.won)} ({low:.0%} to {high:.0%})",
                _percent(tougher[key].won),
                _percent(played.fights_won[:, 0]),
                _percent(played.duels_won),
                "{:.0f} to {:.0f}".format(*np.percentile(turns, (5, 95))),
            ]
        )
    study.table(
        "Runs won",
        "Beside implant-plus, with 95% intervals. The last column holds the middle 90% of the "
        "board fights that were won.",
        ["bot", "difficulty", "runs", f"with {_MORE_HEALTH}", "opener", "duels", "turns"],
        rows,
    )
    won = {key: float(played.won.mean()) for key, played in usual.items()}
    opener = usual["careless", "normal"].fights_won[:, 0].mean()
    styled = [won[bot, "normal"] for bot in _STYLED]
    careless = won["careless", "normal"]
    normal, hard = won["planner", "normal"], won["planner", "hard"]
    is_fair = opener >= 0.8 and careless < 0.2 and hard < 0.5 < normal
    study.target(
        "A fair curve",
        "careless: 80% of openers, under 20% of runs; styled bots: 20% to 70%; planner: most on "
        "normal, under half on hard",
        f"careless: {opener:.0%}, {careless:.0%}; styled bots: {min(styled):.0%} to "
        f"{max(styled):.0%}; planner: {normal:.0%}, {hard:.0%}",
        is_fair and min(styled) >= 0.2 and max(styled) <= 0.7,
    )
    study.target(
        "No knife edge",
        f"{_MORE_HEALTH} moves no win rate by more than 20 points",
        f"at most {100 * max(shifts):.0f} points, of runs or of any stage",
        max(shifts) <= 0.2,
    )


def _relics(study: Study, planner: Runs) -> None:
    offered = Counter(name for draft in planner.drafts for name in draft.offer)
    picked = Counter(draft.pick for draft in planner.drafts)
    shares = {name: picked[name] / max(1, offered[name]) for name in drafted()}
    study.table(
        "The planner's drafts",
        "On normal. It takes the relic that the build measured as best for its weapon and route.",
        ["relic", "offered", "taken"],
        [
            [common_scenario().relics[name].name, str(offered[name]), f"{s:.0%}"]
            for name, s in shares.items()
        ],
    )
    least, most = min(shares.values()), max(shares.values())
    study.target(
        "No dead or forced relic",
        "each is taken from 2% to 90% of the times that it is offered",
        f"{least:.0%} to {most:.0%}",
        least >= 0.02 and most <= 0.9,
    )
