"""`experiment expedition`: whether being understood wins, and whether the game is fair."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from itertools import pairwise

import numpy as np

from ai.chance import derive_seed
from game.core.compare.intervals import wilson
from game.core.jobs.parallel import ALL_CORES, in_processes
from game.core.jobs.progress import Progress
from game.core.records.replay import EXPEDITION
from game.expedition.autoplay import WORTH_COMPILING
from game.expedition.course import common_scenario, course
from game.expedition.drafting import drafted
from game.expedition.models import RunModels
from game.expedition.state import EncounterResult, favourite
from game.lab.expedition import single_fights, understanding, unseen
from game.lab.expedition.runs import PLUS, Condition, Runs, percent
from game.lab.findings import Study
from game.storage.settings import Difficulty

FIGHTS_TO_A_RUN = 4  # The runs played are `--rounds` divided by this.
_STYLED = ("melee", "ranged", "healer")
_CURVE: tuple[tuple[str, Difficulty], ...] = (
    *((bot, "normal") for bot in ("careless", *_STYLED, "planner")),
    ("planner", "hard"),
)
_TOUGHER = 1.08
_MORE_HEALTH = f"{_TOUGHER - 1:.0%} more foe health"
_READ_BY = 4  # The turn by which the ally is to know the player's class.


def carry_out(models: RunModels, seed: int, rounds: int, progress: Progress) -> Study:
    study, first = Study(EXPEDITION, "The expedition"), derive_seed("experiment", seed) % 10**12
    seeds = range(first, first + max(1, round(rounds / FIGHTS_TO_A_RUN)))
    curve = [Condition(bot, level, PLUS, more) for more in (1.0, _TOUGHER) for bot, level in _CURVE]
    conditions = list(dict.fromkeys([*understanding.conditions(), *curve]))
    progress.total = len(seeds) * (len(conditions) + len(course().encounters) + unseen.count())
    tasks = [partial(Runs.played, models, each, seeds) for each in conditions]
    progress.stage, jobs = "Playing whole runs", ALL_CORES if len(seeds) >= WORTH_COMPILING else 1
    played = dict(zip(conditions, in_processes(tasks, jobs, progress), strict=True))
    study.samples += [sample for each in played.values() for sample in each.samples()]

    def runs(bot: str, level: Difficulty, health: float = 1.0) -> Runs:
        return played[Condition(bot, level, PLUS, health)]

    understanding.report(study, played)
    progress.stage = "Encounters that it has not met"
    unseen.measure(study, seed, rounds, len(seeds), progress)
    progress.stage = "Timing decisions"
    understanding.time_decisions(study, models, seeds)
    _styles(study, runs("planner", "normal"))
    progress.stage = "Each encounter alone"
    single_fights.measure(study, models, seeds, progress)
    usual = {key: runs(*key) for key in _CURVE}
    _curve(study, usual, {key: runs(*key, health=_TOUGHER) for key in _CURVE})
    _relics(study, runs("planner", "normal"))
    return study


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
        f"follows in {percent(follows)}; read in {percent(read)}, and in {percent(relearned)} "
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
                f"{percent(played.won)} ({low:.0%} to {high:.0%})",
                percent(tougher[key].won),
                percent(played.fights_won[:, 0]),
                percent(played.duels_won),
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
    is_fair = opener >= 0.8 and careless < 0.2 and hard < normal > 0.5
    study.target(
        "A fair curve",
        "careless: 80% of openers, under 20% of runs; styled bots: 20% to 70%; planner: most on "
        "normal, and fewer on hard",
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
