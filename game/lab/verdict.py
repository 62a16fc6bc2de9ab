"""What an evaluation's cells say, in plain words. Every sentence follows from a measurement."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from game.core.compare.comparison import Comparison
from game.core.compare.intervals import Difference, wilson
from game.core.compare.measures import SCORE, WINS
from game.lab.bench import AnySpec
from game.lab.evaluation import AnyBench, Cell, Evaluator

PROBE_FIGHTS = 200  # For each player that the advice is drawn from.
_NEARLY_ALL = 0.9
_WORTHWHILE = 3  # Points. A smaller gain in wins is not one that a player would feel.
_ONE_KEY = 0.3  # The share of wins above which one action is too good.
_SWING = 0.1  # Between builds.


@dataclass(frozen=True)
class Lead:
    """One agent's over another, averaged over the bots and the builds."""

    wins: Difference  # In points.
    score: Difference
    builds_agree: bool

    @classmethod
    def of(cls, cells: Sequence[Cell], agent: str, other: str) -> "Lead":
        def compared(builds: Collection[int]) -> Comparison:
            chosen = [cell for cell in cells if cell.build in builds]
            sides = (
                [r for c in chosen if c.agent == name for r in c.rounds] for name in (other, agent)
            )
            return Comparison.of(*sides)

        whole = compared(builds := {cell.build for cell in cells})
        wins = whole.difference(WINS)
        agreed = all(compared([build]).difference(WINS).mean * wins.mean > 0 for build in builds)
        return cls(wins, whole.difference(SCORE), agreed)

    @property
    def is_clear(self) -> bool:
        return self.wins.is_clear and self.builds_agree

    def __str__(self) -> str:
        if self.is_clear:
            meaning = "a real gain" if self.wins.mean > 0 else "a real loss"
        elif self.score.is_clear:
            meaning = "the scores differ, but the difference in wins could be luck"
        else:
            meaning = "which could be luck"
        return f"{self.wins.text()} points of wins, and {self.score.text(0)} of score: {meaning}"


def _rate(cells: Sequence[Cell], agent: str) -> float:
    return float(np.mean([cell.wins.mean() for cell in cells if cell.agent == agent]))


def verdict(cells: Sequence[Cell], evaluator: Evaluator) -> str:
    """The first agent is the one under study."""
    first, *others = dict.fromkeys(cell.agent for cell in cells)
    sentences = [f"{first} wins {_rate(cells, first):.0%}."]
    for other in others:
        lead, rate = Lead.of(cells, first, other), _rate(cells, other)
        if (first, other) == (evaluator.adaptive, evaluator.blind):
            sentences.append(
                f"{other}, which has no model of the player, wins {rate:.0%}, so modelling the "
                f"player earns {lead}."
            )
        else:
            sentences.append(f"Against {other}, which wins {rate:.0%}, that is {lead}.")
    if not others:
        sentences.append(f"To see what modelling the player earns, add --agent {evaluator.blind}.")
    return " ".join(sentences)


def advice(
    bench: AnyBench, cells: Sequence[Cell], agent: AnySpec, evaluator: Evaluator
) -> list[str]:
    """The probes play with `agent`, and the stored model."""
    bench.progress.stage = "Trying one key, and each class"
    return [
        *_difficulty(cells, evaluator),
        *_blind_is_as_good(cells, evaluator),
        *_swings(cells),
        *_one_key(bench, agent, evaluator),
        *evaluator.weak_classes(bench, agent),
    ]


def _difficulty(cells: Sequence[Cell], evaluator: Evaluator) -> Iterator[str]:
    rates = {cell.agent: _rate(cells, cell.agent) for cell in cells}
    best, blind = max(rates.values()), rates.get(evaluator.blind)
    if not evaluator.is_ally:  # A rival is meant to beat a bot, so only the reverse is a fault.
        if best <= 1 - _NEARLY_ALL:
            yield f"The fight is too easy for these bots: the best agent wins {best:.0%}."
        return
    if (floor := min(rates.values()) if blind is None else blind) >= _NEARLY_ALL:
        who = "every agent measured" if blind is None else evaluator.blind
        yield (
            f"The fight is too easy to show a difference: {who} wins {floor:.0%} or more. Give the "
            "foes more health or damage."
        )
    elif best <= 1 - _NEARLY_ALL:
        yield (
            f"The fight is too hard to show a difference: the best agent wins {best:.0%}. "
            "Give the foes less health or damage."
        )


def _blind_is_as_good(cells: Sequence[Cell], evaluator: Evaluator) -> Iterator[str]:
    if not {evaluator.adaptive, evaluator.blind} <= {cell.agent for cell in cells}:
        return
    lead = Lead.of(cells, evaluator.adaptive, evaluator.blind)
    if lead.is_clear and lead.wins.mean >= _WORTHWHILE:
        return
    if lead.wins.mean + lead.wins.half_width > 3 * _WORTHWHILE:
        yield "These fights are too few to tell what modelling the player earns. Raise --series."
    elif _rate(cells, evaluator.blind) >= _NEARLY_ALL and lead.score.higher:
        opponents = "foes" if evaluator.is_ally else "bots"
        yield (
            f"{evaluator.blind} wins nearly every fight too, so the gain shows in the score and "
            f"hardly in the wins. Stronger {opponents} would show more."
        )
    else:
        yield (
            f"The blind agent, {evaluator.blind}, wins about as often as {evaluator.adaptive}, so "
            "one way of playing suits all of these bots. Make the best answer differ by style."
        )


def _swings(cells: Sequence[Cell]) -> Iterator[str]:
    for agent in dict.fromkeys(cell.agent for cell in cells):
        builds = [[c for c in cells if c.build == n] for n in sorted({c.build for c in cells})]
        rates = [_rate(own, agent) for own in builds]
        low, high = wilson(float(np.mean(rates)), len(cells[0].wins))
        if max(rates) - min(rates) > max(_SWING, high - low):
            yield (
                f"{agent} wins from {min(rates):.0%} to {max(rates):.0%} by the build's seed. "
                "Raise the steps under `learning`."
            )


def _one_key(bench: AnyBench, agent: AnySpec, evaluator: Evaluator) -> Iterator[str]:
    count = min(bench.rounds, PROBE_FIGHTS)
    for bot in evaluator.one_key_bots(bench):
        rate = float(evaluator.player_wins(bench.play(agent, bot, count)).mean())
        if wilson(rate, count)[0] > _ONE_KEY:
            yield f"One key wins: a player who only ever uses {bot.name} wins {rate:.0%} of fights."
