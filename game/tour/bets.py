"""A bet: the answers on offer, and the one that the fights give."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from game.core.compare.measures import Measure
from game.core.compare.model_cache import ModelCache
from game.core.compare.tally import Tally
from game.core.game import AnyGame

_NEITHER = "No real difference"


@dataclass(frozen=True)
class Bet:
    """On which of two games has the higher mean, or between which cuts one mean lies."""

    labels: Sequence[str]
    games: Sequence[AnyGame]
    measure: Measure
    cuts: Sequence[float]
    fights: int

    @property
    def answers(self) -> list[str]:
        if not self.cuts:
            return [*self.labels, _NEITHER]
        cuts = [f"{cut:g}{self.measure.kind.unit}" for cut in self.cuts]
        between = (f"{low} to {high}" for low, high in pairwise(cuts))
        return [f"Under {cuts[0]}", *between, f"{cuts[-1]} or more"]

    def tally(self, models: ModelCache) -> Tally:
        return Tally(models, self.games, [self.measure], self.fights)

    def outcome(self, tally: Tally) -> int:
        """An index into `answers`."""
        if self.cuts:
            return bisect_right(self.cuts, tally.means(self.measure)[0])
        higher = tally.difference(self.measure).higher
        return len(self.labels) if higher is None else higher
