"""Habits: what an agent's counts of a player's moves say, and how much evidence there is."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from game.core.compare.intervals import wilson

Counts = Mapping[str, float]  # By move. They fade with age, so they need not be whole.

_FEWEST = 2.5  # Moves. Fewer say nothing.
_ENOUGH = 7.5  # Moves. Fewer give a hunch at best.
_Z = 2.5  # Standard errors. It is high because the best of many contexts is picked.


@dataclass(frozen=True)
class Habit:
    words: str  # Such as "After focus you volley".
    move: str
    share: float  # Of the occasions, those on which the player made that move.
    occasions: float
    usual: float  # The share to be expected with no such habit.

    @property
    def margin(self) -> float:
        """How far the lower end of the share's Wilson interval is above the usual share."""
        low, _ = wilson(self.share, self.occasions, _Z)
        return low - self.usual

    @property
    def is_firm(self) -> bool:
        return self.occasions >= _ENOUGH and self.margin > 0

    @property
    def frequency(self) -> str:
        """Out of ten, or out of the occasions if there were fewer."""
        out_of = min(10, round(self.occasions))
        times = round(self.share * out_of)
        return f"{times} time{'' if times == 1 else 's'} in {out_of}"


def favourite(words: str, counts: Counts, usual: Counts | None = None) -> Habit | None:
    """The commonest move, which goes into `words`.

    It is compared with its share of `usual`, or else with an even choice among the moves counted.
    """
    if (total := sum(counts.values())) < _FEWEST:
        return None
    move = max(counts, key=counts.__getitem__)
    expected = share_of(move, usual) if usual else 1 / max(2, len(counts))
    return Habit(words.replace("{}", move), move, counts[move] / total, total, expected)


def favourites(first: str, second: str, counts: Counts) -> list[Habit]:
    """The commonest move, and the next if it is more than a rarity, each in its words."""
    if not (best := favourite(first, counts)):
        return []
    others = sorted(counts.keys() - {best.move}, key=lambda move: (-counts[move], move))[:1]
    nexts = (
        Habit(second.replace("{}", move), move, share_of(move, counts), best.occasions, usual=0)
        for move in others
    )
    return [best, *telling(nexts, least_gain=0.15)]


def leader(shares: Mapping[str, float]) -> str | None:
    """The name with the greatest share. There is none in a tie."""
    most = max(shares.values(), default=0)
    best = [name for name, share in shares.items() if share >= most - 1e-9]
    return best[0] if len(best) == 1 and most > 0 else None


def class_forecasts(
    scenario: Any, turns: Iterable[tuple[Mapping[str, float], str]]
) -> Iterator[tuple[bool, int]]:
    """For each belief and the ability that followed: whether that was of the likeliest class."""
    for belief, action in turns:
        ability = scenario.abilities.get(action)
        if ability and ability.style and len(set(belief.values())) > 1:
            yield max(belief, key=belief.__getitem__) == ability.style, len(belief)


def share_of(move: str, counts: Counts) -> float:
    return counts.get(move, 0) / (sum(counts.values()) or 1)


def telling(habits: Iterable[Habit | None], least_gain: float = 0.2) -> list[Habit]:
    """Those well above the usual share, the best supported first."""
    kept = (each for each in habits if each and each.share >= each.usual + least_gain)
    return sorted(kept, key=lambda each: (not each.is_firm, -each.margin))
