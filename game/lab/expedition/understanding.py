"""What the ally's model of the player earns, and how often it is right."""

from collections.abc import Mapping
from pathlib import Path

from game.lab.expedition.runs import (
    BLIND,
    LAST,
    PLUS,
    SCRIPT,
    Condition,
    Played,
    Runs,
    lab_bot,
    percent,
)
from game.lab.findings import Study
from game.storage.settings import Difficulty

_TRUSTING, _ORACLE = "implant-trusting", "oracle"


def _beside(bot: str, level: Difficulty, *others: str) -> list[Condition]:
    """This bot beside `implant-plus`, and then beside each of the other allies."""
    return [Condition(bot, level, ally) for ally in (PLUS, *others)]


_PLANNER = _beside("planner", "hard", LAST, SCRIPT, BLIND, _ORACLE)
_HEEDLESS = _beside(lab_bot("heedless"), "hard", _TRUSTING, SCRIPT)
# Most of these lose nearly every fight on hard, beside any ally.
_ODD_PLAYERS = [
    _beside(bot, "normal", BLIND, SCRIPT)
    for bot in ("careless", "greedy", lab_bot("rooted"), lab_bot("fickle"))
]
_UNSTEADY = _beside(lab_bot("unsteady"), "hard", LAST)


def conditions() -> list[Condition]:
    return [each for row in (_PLANNER, _HEEDLESS, *_ODD_PLAYERS, _UNSTEADY) for each in row]


def report(study: Study, played: Played) -> None:
    _beside_the_planner(study, {each.ally: played[each] for each in _PLANNER})
    _beside_others(study, played)
    _forecasts(study, {each.ally: played[each] for each in _UNSTEADY})


def _beside_the_planner(study: Study, allies: Mapping[str, Runs]) -> None:
    def wins(played: Runs, name: str) -> list[bool]:
        return [each.won for fights in played.fights for each in fights if each.encounter == name]

    plus, *others = every = list(allies.values())
    study.table(
        "What knowing the player is worth",
        f"The planner's wins on hard, in {len(plus.runs)} runs with each ally. The seeds, drafts "
        "and routes are the same, and a run goes on after a lost fight.",
        ["encounter", *allies],
        [
            *(
                [n, *(percent(wins(each, n)) for each in every)]
                for n in plus.runs[0].course.encounters
            ),
            ["all board fights", *(f"{each.fights_won.mean():.1%}" for each in every)],
            [f"{PLUS} leads by", "", *(plus.lead_over(each).text() for each in others)],
            ["whole runs", *(percent(each.won) for each in every)],
        ],
    )
    fights, runs = plus.fights_won.mean(), plus.won.mean()
    study.target(
        "A strong ally",
        "beside the planner on hard, 90% of board fights and 58% of runs",
        f"{fights:.1%} and {runs:.1%}",
        fights >= 0.9 and runs >= 0.58,
    )
    for name, other, least in (
        ("Being understood wins", BLIND, 15),
        ("More than a class", LAST, 8),
    ):
        lead = plus.lead_over(allies[other])
        goal = f"{least} points more of those fights than {other}"
        study.target(name, goal, f"{lead.text()} points", lead.mean >= least)


def _beside_others(study: Study, played: Played) -> None:
    rows, leads = [], []
    for conditions in _HEEDLESS, *_ODD_PLAYERS:
        plus, other, script = (played[each] for each in conditions)
        bot, level, ally, *_ = conditions[1]
        rates = [f"{each.fights_won.mean():.1%}" for each in (plus, other, script)]
        leads.append(lead := plus.lead_over(other))
        rows.append([Path(bot).stem, level, rates[0], f"{ally}: {rates[1]}", lead.text(), rates[2]])
    study.table(
        "Beside other players",
        "Board fights won, in whole runs. The bot heedless ignores set-ups. The ally cannot "
        "imagine the last three: greedy takes the most damage now, rooted never moves, and fickle "
        "favours a new class on each turn.",
        ["bot", "difficulty", PLUS, "the same search with less", f"{PLUS} leads by", SCRIPT],
        rows,
    )
    heedless, *odd = leads
    study.target(
        "Blind spots are learned",
        f"7 points more than {_TRUSTING}, beside a player who ignores set-ups",
        f"{heedless.text()} points",
        heedless.mean >= 7,
    )
    worst = min(odd, key=lambda lead: lead.mean)
    study.target(
        "A wrong model does no harm",
        f"at most 3 points behind {BLIND}, beside careless and bots that it cannot imagine",
        f"{worst.text()} points, at worst",
        worst.mean >= -3,
    )


def _forecasts(study: Study, allies: Mapping[str, Runs]) -> None:
    shares = {
        "names the exact move": ("named", "turns"),
        "has it among its three": ("among_three", "turns"),
        "deductions that are right": ("rightly", "deduced"),
        "relics deduced by a fight's end": ("found", "carried"),
    }
    study.table(
        "What the ally foresees",
        "Over every turn of whole runs on hard, beside the planner with a noise of 2.",
        ["ally", *shares],
        [
            [
                ally,
                *(
                    f"{runs.share(*of):.1%}" if runs.counts[of[0]] else "none"
                    for of in shares.values()
                ),
            ]
            for ally, runs in allies.items()
        ],
    )
    named, among = (allies[PLUS].share(part, "turns") for part in ("named", "among_three"))
    study.target(
        "It expects the very move",
        "named on 40% of turns, and among its three on 65%",
        f"{named:.1%} and {among:.1%}",
        named >= 0.4 and among >= 0.65,
    )
