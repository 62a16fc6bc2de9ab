"""What an evaluation's cells say, in plain words. Every sentence follows from a measurement."""

from collections.abc import Iterator, Sequence

import numpy as np

from ai.intervals import wilson
from game.lab.bench import AnyBench, AnySpec
from game.lab.entrants import Entrants
from game.lab.evaluation import Cell, Evaluator
from game.lab.ranking import Lead, by_agent

PROBE_FIGHTS = 200  # So many are played with each bot that the advice is drawn from.
_NEARLY_ALL = 0.9
_WORTHWHILE = 3  # Points. A smaller gain in wins is not one that a player would feel.
_ONE_KEY = 0.3  # The share of wins above which one action is too good.
_SWING = 0.1  # A spread of win rates between builds that is worth a warning.
_MOST_SENTENCES = 4  # At most so many agents get a sentence each, of any one kind.


def _rate(cells: Sequence[Cell], agent: str) -> float:
    return float(np.mean([cell.wins.mean() for cell in cells if cell.agent == agent]))


def verdict(cells: Sequence[Cell], evaluator: Evaluator) -> str:
    """Compare the first agent with the others. If there are many, they are only counted."""
    if not cells:
        return "No agent played without a fault."
    first, *others = by_agent(cells)
    sentences = [f"{first} wins {_rate(cells, first):.0%}."]
    leads = {other: Lead.of(cells, first, other) for other in others}
    for other, lead in leads.items():
        rate = _rate(cells, other)
        if (first, other) == (evaluator.adaptive, evaluator.blind):
            sentences.append(
                f"{other}, which has no model of the player, wins {rate:.0%}, so modelling the "
                f"player earns {lead}."
            )
        elif len(others) <= _MOST_SENTENCES:
            sentences.append(f"Against {other}, which wins {rate:.0%}, that is {lead}.")
    if len(others) > _MOST_SENTENCES:
        clear = [lead.wins.mean > 0 for lead in leads.values() if lead.is_clear]
        ahead, behind = (clear.count(is_ahead) or "none" for is_ahead in (True, False))
        sentences.append(
            f"Of the other {len(others)} agents, {first} is clearly ahead of {ahead} and clearly "
            f"behind {behind}."
        )
    if not others:
        sentences.append(f"To see what modelling the player earns, add --agent {evaluator.blind}.")
    return " ".join(sentences)


def probe(bench: AnyBench, entrants: Entrants, evaluator: Evaluator) -> list[str]:
    """The advice that needs further fights, which use the stored model.

    They are played with the first agent that gets through them without a fault.
    """
    bench.progress.stage = "Trying one key, and each class"
    for agent in entrants.agents:
        with entrants.catching(agent, "With the players that the advice is drawn from"):
            return [*_one_key(bench, agent, evaluator), *evaluator.weak_classes(bench, agent)]
    return []


def advice(cells: Sequence[Cell], evaluator: Evaluator) -> list[str]:
    """The advice that follows from the cells alone."""
    if not cells:
        return []
    return [*_difficulty(cells, evaluator), *_blind_is_as_good(cells, evaluator), *_swings(cells)]


def _difficulty(cells: Sequence[Cell], evaluator: Evaluator) -> Iterator[str]:
    rates = {agent: _rate(own, agent) for agent, own in by_agent(cells).items()}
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
    swings = []
    for agent, own in by_agent(cells).items():
        builds = [[c for c in own if c.build == n] for n in sorted({c.build for c in own})]
        rates = [_rate(each, agent) for each in builds]
        low, high = wilson(float(np.mean(rates)), len(cells[0].wins))
        if max(rates) - min(rates) > max(_SWING, high - low):
            swings.append(
                f"{agent} wins from {min(rates):.0%} to {max(rates):.0%} by the build's seed. "
                "Raise the steps under `learning`."
            )
    yield from swings[:_MOST_SENTENCES]
    if more := swings[_MOST_SENTENCES:]:
        yield f"The build's seed also swings the wins of {len(more)} more of the agents."


def _one_key(bench: AnyBench, agent: AnySpec, evaluator: Evaluator) -> Iterator[str]:
    count = min(bench.rounds, PROBE_FIGHTS)
    for bot in evaluator.one_key_bots(bench):
        rate = float(evaluator.player_wins(bench.play(agent, bot, count)).mean())
        if wilson(rate, count)[0] > _ONE_KEY:
            yield f"One key wins: a player who only ever uses {bot.name} wins {rate:.0%} of fights."
