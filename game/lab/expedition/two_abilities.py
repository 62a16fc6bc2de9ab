"""The study of an expedition with two abilities a turn: its choices, its balance and its cost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ai.intervals import Difference
from game.core.jobs.progress import Progress
from game.core.records.replay import EXPEDITION
from game.core.rules.engine import COMPILED
from game.duel.scenario import OPEN_RIVAL
from game.expedition.autoplay import play_stage
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.lab.duel import short
from game.lab.expedition.drafts import report_drafts
from game.lab.expedition.runs import (
    BLIND,
    LAST,
    PLUS,
    SCRIPT,
    Condition,
    Played,
    Runs,
    lab_bot,
    middle_range,
    percent,
    play_all,
    seeds_for,
)
from game.lab.expedition.timing import TIMED_RUNS, decision_times
from game.lab.findings import Study

_ROUNDS_PER_RUN = 5  # The runs played are `--rounds` divided by this,
_WEAPON_SHARE = 3  # and with each weapon, by this again.
_PLANNER = Condition("planner", "normal", counts_options=True)
_OVERLOOKING = Condition(",".join(map(lab_bot, ("heedless", "reckless", "unsuspecting"))), "normal")
_HARD = Condition("planner", "hard")
_CARELESS, _GREEDY = Condition("careless", "normal"), Condition("greedy", "normal")


def carry_out(models: RunModels, seed: int, rounds: int, progress: Progress) -> Study:
    course, seeds = models.course, seeds_for(seed, rounds / _ROUNDS_PER_RUN)
    study, few = Study(EXPEDITION, course.file.name), seeds[: max(1, len(seeds) // _WEAPON_SHARE)]
    compared = [
        _beside(each, ally) for ally in (BLIND, LAST, SCRIPT) for each in (_PLANNER, _OVERLOOKING)
    ]
    weapons = [name for name in course.common.weapons if name in course.drafted]
    armed = {Condition("planner", "normal", weapon=name): few for name in weapons}
    conditions = [*compared, _PLANNER, _OVERLOOKING, _HARD, _CARELESS, _GREEDY]
    plan = dict.fromkeys(conditions, seeds) | armed
    progress.total = sum(map(len, plan.values())) + len(seeds)
    played = play_all(study, models, plan, progress)
    _choices(study, played[_PLANNER], played[_GREEDY])
    _knowing(study, played)
    _weapons(study, played[_PLANNER], {each.weapon or "": played[each] for each in armed})
    _curve(study, played)
    if any(foe.veiled for foe in course.scenarios[course.file.finale].foes.values()):
        progress.stage = "The finale without baiting"
        _finale(study, models, played[_PLANNER], progress)
    if course.duel.usual_rival == OPEN_RIVAL:
        short.measure(study, course.duel, models.rival, seed, rounds, progress.part())
    progress.stage = "Timing decisions"
    _cost(study, models, played[_PLANNER], seeds[:TIMED_RUNS])
    return study


def _beside(condition: Condition, ally: str) -> Condition:
    return condition._replace(ally=ally, counts_options=False)


def _choices(study: Study, planner: Runs, greedy: Runs) -> None:
    fights, course = [each for run in planner.fights for each in run], planner.runs[0].course
    rows = []
    for name in course.encounters:
        if own := [each for each in fights if each.encounter == name]:
            objectives = [each.objective for each in own if each.objective is not None]
            met = percent(objectives) if objectives else "none"
            won = percent([each.won for each in own])
            turns = middle_range([each.turns for each in own])
            rows.append([course.title_of(name), str(len(own)), won, met, turns])
    study.table(
        "Each encounter",
        "The planner on normal, beside implant-plus. A run goes on after a lost board, at full "
        "health. The last column holds the middle 90% of the fights.",
        ["encounter", "played", "won", "objective met", "turns"],
        rows,
    )
    aside, stoppable, sprung, threats = (
        planner.share(part, "offered_turns") for part in ("aside", "stoppable", "sprung", "threats")
    )
    shares = [
        max(each.uses.values()) / sum(each.uses.values()) for each in fights if each.uses
    ] or [0]
    study.target(
        "Real choices",
        "stepping aside is enough on under 10% of turns, every hit can be stopped on 45%, no "
        "ability is over 60% of a fight's uses, and set-ups are taken on 40% to 75% of turns",
        f"{aside:.1%} and {stoppable:.1%}, with {threats:.1f} threats a turn; the most used has "
        f"{np.mean(shares):.0%} on average, and over 60% in {np.mean(np.greater(shares, 0.6)):.1%} "
        f"of fights; {sprung:.1%}",
        aside < 0.1
        and stoppable >= 0.45
        and bool(np.mean(shares) <= 0.6)
        and 0.4 <= sprung <= 0.75,
    )
    kills = planner.share("by_the_board", "kills")
    study.target(
        "The board matters",
        "terrain, set-ups and friendly fire make half of all kills, and greedy wins under 15% of "
        "runs",
        f"{kills:.1%} and {greedy.won.mean():.1%}",
        kills >= 0.5 and greedy.won.mean() < 0.15,
    )


def _knowing(study: Study, played: Played) -> None:
    rows, measured, holds = [], [], True
    for label, condition in ("no blind spot", _PLANNER), ("one blind spot", _OVERLOOKING):
        plus, leads = played[condition], {}
        rows.append([label, PLUS, f"{plus.fights_won.mean():.1%}", "", percent(plus.won)])
        for ally in LAST, BLIND, SCRIPT:
            other = played[_beside(condition, ally)]
            leads[ally] = lead = plus.lead_over(other)
            rows.append(
                [label, ally, f"{other.fights_won.mean():.1%}", lead.text(), percent(other.won)]
            )
        measured.append(f"with {label}, {leads[BLIND].text()} and {leads[LAST].text()}")
        holds &= leads[BLIND].mean >= 10 and leads[LAST].mean >= 6
    study.table(
        "What knowing the player is worth",
        f"{len(played[_PLANNER].runs)} runs on normal with each ally, on the same seeds. The "
        "player is the planner, or in equal shares one who overlooks set-ups, hazards or "
        "friendly fire.",
        ["player", "ally", "boards won", f"{PLUS} leads by", "runs won"],
        rows,
    )
    goal = f"10 points more of the boards than {BLIND}, and 6 more than {LAST}"
    study.target("Knowing you pays", goal, "; ".join(measured), holds)


def _weapons(study: Study, planner: Runs, armed: Mapping[str, Runs]) -> None:
    relics = planner.runs[0].course.common.relics
    study.table(
        "Each weapon",
        "The planner on normal keeps one weapon throughout, and drafts as usual otherwise.",
        ["weapon", "runs", "boards won", "runs won"],
        [
            [
                relics[name].name,
                str(len(each.runs)),
                f"{each.fights_won.mean():.1%}",
                percent(each.won),
            ]
            for name, each in armed.items()
        ],
    )
    gap = np.ptp([each.fights_won.mean() for each in armed.values()])
    least, most = report_drafts(study, planner)
    study.target(
        "Even weapons",
        "no two differ by over 15 points of boards won, and each relic is taken on 10% to "
        "75% of its offers",
        f"{100 * gap:.1f} points; {least:.0%} to {most:.0%}",
        gap <= 0.15 and least >= 0.1 and most <= 0.75,
    )


def _curve(study: Study, played: Played) -> None:
    rows = []
    for condition in _GREEDY, _CARELESS, _PLANNER, _HARD:
        each = played[condition]
        rates = map(percent, (each.fights_won[:, 0], each.fights_won.ravel(), each.duels_won))
        rows.append([condition.bot, condition.difficulty, each.won_text, *rates])
    columns = ["bot", "difficulty", "runs", "opener", "boards", "duels"]
    study.table("Runs won", "Beside implant-plus, with 95% intervals.", columns, rows)
    opener = played[_CARELESS].fights_won[:, 0].mean()
    normal, hard = played[_PLANNER].won.mean(), played[_HARD].won.mean()
    study.target(
        "A fair curve",
        "careless passes 85% of openers; planner wins 55% to 85% of runs, and under 35% on hard",
        f"{opener:.1%}; {normal:.1%} and {hard:.1%}",
        opener >= 0.85 and 0.55 <= normal <= 0.85 and hard < 0.35,
    )


def _finale(study: Study, models: RunModels, planner: Runs, progress: Progress) -> None:
    """Each run's last fight is played again from the same start, by a planner who never baits."""
    again = []
    for run, state in zip(planner.runs, planner.before_the_last, strict=True):
        again.append(other := Run(replace(run.setup, bot=lab_bot("evasive")), state))
        play_stage(other, models, COMPILED)
        progress.advance(1)
    baiting, evading = (
        np.array([r.state.rounds[-1].won for r in runs]) for runs in (planner.runs, again)
    )
    lead = Difference.of(100.0 * baiting - 100.0 * evading, 100)
    study.target(
        "The finale",
        "baiting wins 8 points more than always stepping aside",
        f"{baiting.mean():.1%} against {evading.mean():.1%}: {lead.text()} points",
        lead.mean >= 8,
    )


def _cost(study: Study, models: RunModels, planner: Runs, seeds: Sequence[int]) -> None:
    turns = np.array([sum(each.turns for each in run.state.rounds) for run in planner.runs])
    in_duels = sum(each.turns for run in planner.runs for each in run.state.duels)
    times = 1000 * np.array(decision_times(models, seeds)[0])
    slow, share = np.percentile(times, 95), in_duels / turns.sum()
    study.target(
        "Cost",
        "a run has under 75 turns, at most a third of them in duels; a turn takes under 250 ms "
        "with no compiler",
        f"{turns.mean():.1f} turns (at most {turns.max()}), {share:.1%} in duels; "
        f"{np.median(times):.0f} ms at the median, {slow:.0f} at the 95th percentile and "
        f"{times.max():.0f} at most, on this machine",
        bool(turns.mean() < 75 and share <= 1 / 3 and slow <= 250),
    )
