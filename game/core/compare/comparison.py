"""The one paired comparison: every side plays the same seeds, and differences are seed by seed."""

import math
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ai.arrays import Floats
from ai.intervals import Difference
from game.core.compare.measures import SCORE, WINS, Measure
from game.core.game import AnyGame
from game.core.jobs.job import SLICE, Slices
from game.core.session import AnySession, Round

_OWN_BATCH = 25  # Fights.


class Comparison:
    def __init__(self, values: Floats, measures: Sequence[Measure] = (WINS, SCORE)) -> None:
        self.values, self.measures = values, measures  # [side, measure, round, seed]

    @classmethod
    def of(cls, *sides: Sequence[Round]) -> "Comparison":
        """Of wins and scores, from each side's rounds."""
        return cls(np.array([measured(rounds, (WINS, SCORE)) for rounds in sides]))

    @property
    def played(self) -> int:
        """By each side."""
        return math.prod(self.values.shape[2:])

    def fights_of(self, measure: Measure) -> Floats:
        """[side, round, seed]"""
        return self.values[:, self.measures.index(measure)]

    def means(self, measure: Measure) -> list[float]:
        """For each side."""
        return [float(side.mean()) for side in self.fights_of(measure)]

    def difference(self, measure: Measure) -> Difference:
        """The second side less the first. A seed's rounds are not independent, so count as one."""
        first, second = self.fights_of(measure).mean(axis=1)
        return Difference.of(second - first, measure.kind.scale)

    def times_higher(self, measure: Measure) -> list[int]:
        """For each of two sides, the fights in which it beat the other."""
        sides = self.fights_of(measure)
        return [int(count) for count in (sides > sides[::-1]).sum(axis=(1, 2))]


def measured(
    rounds: Sequence[Round], measures: Sequence[Measure], styles: Sequence[str] = ()
) -> Floats:
    """[measure, round, seed]"""
    return np.array(
        [[each.of(played, styles) for played in rounds] for each in measures], dtype=float
    )


def paired_fights(
    games: Sequence[AnyGame],
    seeds: range,
    measures: Sequence[Measure],
    rounds: int,
    session_of: Callable[..., AnySession],
) -> Iterator[Floats | None]:
    """A job's work. It gives the `Comparison.values` of a few seeds at a time.

    It pauses after each turn and while an agent thinks, and plays as many seeds at once as keep
    those pauses about a slice apart.
    """
    # The fights of a user's class may share a random generator, so the clock must not group them.
    fixed = math.ceil(_OWN_BATCH / rounds) if games[0].setup.own_agents else 0
    size, trace = fixed or 1, any(each.kind.needs_trace for each in measures)
    while seeds:
        batch, seeds, sides, turns = seeds[:size], seeds[size:], [], []
        for game in games:
            session, played = session_of(game, batch, trace=trace), []
            for _ in range(rounds):
                session.next_round()
                while not session.over:
                    yield None
                    turns.append((yield from _timed(session.stepping())))
                played.append(session.end_round())
            sides.append(measured(played, measures, game.scenario.styles))
        yield np.array(sides)
        size = fixed or int(np.clip(size * SLICE / np.median(turns), 1, 4 * size))


def _timed(work: Slices[None]) -> Slices[float]:
    """Returns the seconds of its longest slice."""
    longest, started = 0.0, time.perf_counter()
    for _ in work:
        longest = max(longest, time.perf_counter() - started)
        yield
        started = time.perf_counter()
    return max(longest, time.perf_counter() - started)
