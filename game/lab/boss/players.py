"""The IMPLANT study: players who blend styles, and players unlike the three bots."""

from collections.abc import Sequence

from game.lab.bench import Grid
from game.lab.boss.bench import ADAPTIVE, BLIND, PLUS, BossBench
from game.lab.roster import lab_bots
from game.lab.statistics import points
from game.lab.text import WithCode

_ALLIES = ("implant", ADAPTIVE, BLIND, PLUS)


def blends(builds: Sequence[BossBench]) -> None:
    note = "Each blends two or three classes evenly, dodges 90% of warnings, and ignores set-ups."
    if not (grids := _play(builds, "blends", "Players who blend styles", note)):
        return
    mean = min(grid.wins(PLUS) - grid.wins("implant") for grid in grids)
    least, bot = _least_lead(grids, "implant")
    builds[0].study.target(
        "Players who blend styles",
        WithCode("`implant-plus` wins 15 points more than `implant`, on average and with each"),
        f"at least {points(mean)} points on average; at worst {points(least)}, with {bot}",
        least >= 0.15,
    )


def unfamiliar(builds: Sequence[BossBench]) -> None:
    note = "The bots of data/lab/unfamiliar, whose habits are unlike those of the three."
    if not (grids := _play(builds, "unfamiliar", "Unfamiliar players", note)):
        return
    mean, (least, bot) = min(grid.wins(PLUS) for grid in grids), _least_lead(grids, BLIND)
    builds[0].study.target(
        "Unfamiliar players",
        WithCode("`implant-plus` wins 50%, and is never more than 5 points behind `implant-blind`"),
        f"at least {mean:.1%}; at worst {points(least)} points, with {bot}",
        mean >= 0.5 and least >= -0.05,
    )


def _play(builds: Sequence[BossBench], folder: str, title: str, note: str) -> list[Grid]:
    """A grid for each build, and their table. There are none if no bot of the folder fits."""
    if not (bots := builds[0].fitting(lab_bots(folder))):
        return []
    grids = [each.under(f"{folder}, {each.condition}").grid(_ALLIES, bots) for each in builds]

    def row(name: str, among: Sequence[str]) -> list[str]:
        percents = ([f"{100 * grid.wins(ally, among):.0f}" for grid in grids] for ally in _ALLIES)
        return [name, *map(" / ".join, percents)]

    builds[0].study.table(
        title,
        f"Percent won with each of {len(builds)} builds. {note}",
        ["bot", *_ALLIES],
        [*(row(bot, [bot]) for bot in bots), row("mean", bots)],
    )
    return grids


def _least_lead(grids: Sequence[Grid], other: str) -> tuple[float, str]:
    """The least lead of `implant-plus` over another ally in any build, and the bot it is with."""
    return min((g.wins(PLUS, [bot]) - g.wins(other, [bot]), bot) for g in grids for bot in g[PLUS])
