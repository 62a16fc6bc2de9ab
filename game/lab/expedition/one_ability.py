"""The study of an expedition with one ability a turn: whether being understood wins, fairly."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from game.core.jobs.progress import Progress
from game.core.records.replay import EXPEDITION
from game.expedition.models import RunModels
from game.expedition.state import EncounterResult, favourite
from game.lab.expedition import single_fights, timing, understanding, unseen
from game.lab.expedition.drafts import report_drafts
from game.lab.expedition.runs import (
    PLUS,
    Condition,
    Runs,
    middle_range,
    percent,
    play_all,
    seeds_for,
)
from game.lab.findings import Study
from game.storage.settings import Difficulty

_ROUNDS_PER_RUN = 4  # The runs played are `--rounds` divided by this.
_STYLED = ("melee", "ranged", "healer")
_CURVE: tuple[tuple[str, Difficulty], ...] = (
    *((bot, "normal") for bot in ("careless", *_STYLED, "planner")),
    ("planner", "hard"),
)
_TOUGHER = 1.08
_MORE_HEALTH = f"{_TOUGHER - 1:.0%} more foe health"
_READ_BY = 4  # The turn by which the ally is to know the player's class.


def carry_out(models: RunModels, seed: int, rounds: int, progress: Progress) -> Study:
    study = Study(EXPEDITION, models.course.file.name)
    seeds = seeds_for(seed, rounds / _ROUNDS_PER_RUN)
    curve = [Condition(bot, level, PLUS, more) for more in (1.0, _TOUGHER) for bot, level in _CURVE]
    conditions = list(dict.fromkeys([*understanding.conditions(), *curve]))
    progress.total = len(seeds) * (len(conditions) + len(models.course.encounters) + unseen.count())
    played = play_all(study, models, dict.fromkeys(conditions, seeds), progress)

    def runs(bot: str, level: Difficulty, health: float = 1.0) -> Runs:
        return played[Condition(bot, level, PLUS, health)]

    understanding.report(study, played)
    progress.stage = "Encounters that it has not met"
    unseen.measure(study, seed, rounds, len(seeds), progress)
    progress.stage = "Timing decisions"
    timing.time_decisions(study, models, seeds)
    _styles(study, runs("planner", "normal"))
    progress.stage = "Each encounter alone"
    single_fights.measure(study, models, seeds, progress)
    usual = {key: runs(*key) for key in _CURVE}
    _curve(study, usual, {key: runs(*key, health=_TOUGHER) for key in _CURVE})
    least, most = report_drafts(study, runs("planner", "normal"))
    study.target(
        "No dead or forced relic",
        "each is taken from 2% to 90% of the times that it is offered",
        f"{least:.0%} to {most:.0%}",
        least >= 0.02 and most <= 0.9,
    )
    return study


def _is_read(fight: EncounterResult) -> bool:
    """Whether the ally believed in the right class when it chose its move for turn `_READ_BY`."""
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
        turns = [each.turns for fights in played.fights for each in fights if each.won] or [0]
        shifts.append(abs(played.won.mean() - tougher[key].won.mean()))
        shifts += abs(played.fights_won.mean(0) - tougher[key].fights_won.mean(0)).tolist()
        rows.append(
            [
                *key,
                played.won_text,
                percent(tougher[key].won),
                percent(played.fights_won[:, 0]),
                percent(played.duels_won),
                middle_range(turns),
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
    is_fair = opener >= 0.8 and careless < 0.2 and normal > max(0.5, hard)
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
