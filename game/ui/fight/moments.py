"""The turns of a fight on which the agent's reading of the player mattered most."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from game.core.records.claims import Claim

MOST_MOMENTS = 3


@dataclass(frozen=True)
class Moment:
    turn: int
    shown_after: int  # The turns played when the screen shows the agent's reasons for it.
    headline: str
    words: Claim
    weight: float  # How much it mattered, in the mode's own units.


def spaced(places: Iterable[float], gap: float) -> list[float]:
    """Where their pins go along a line, so that none covers another."""
    return list(accumulate(places, lambda last, place: max(place, last + gap)))


def weightiest(moments: Iterable[Moment]) -> list[Moment]:
    """In order of turn. One that repeats a headline is taken only when no other is left."""
    seen: set[str] = set()
    first: list[Moment] = []
    repeats: list[Moment] = []
    for moment in sorted(moments, key=lambda each: -each.weight):
        (repeats if moment.headline in seen else first).append(moment)
        seen.add(moment.headline)
    return sorted([*first, *repeats][:MOST_MOMENTS], key=lambda each: each.turn)
