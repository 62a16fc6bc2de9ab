"""Predicts the player's next feature from what came just before.

It counts what followed each recent context, at several lengths. A longer context that has been
seen before overrules a shorter one, so any loop up to the longest length is learned in two rounds.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

Context = tuple[int, ...]

LOOP_LENGTHS = (1, 2, 3, 5, 8)  # Enough to follow any loop of nine.
_MOST_CONTEXTS = 600


@dataclass
class SequenceModel:
    feature_count: int
    lengths: Sequence[int]  # In rising order.
    keep: float = 0.9  # What is left of a context's counts at each visit.
    caution: float = 1.0  # The weight of the shorter context's prediction, counted in visits.
    counts: dict[Context, list[float]] = field(default_factory=dict)  # Least recently seen first.
    history: Context = ()

    def predict(self) -> list[float]:
        chances, caution = [1 / self.feature_count] * self.feature_count, self.caution
        for context in self._contexts():
            counts = self.counts.get(context)
            if counts is None:
                break
            total = sum(counts) + caution
            chances = [(n + caution * p) / total for n, p in zip(counts, chances, strict=True)]
        return chances

    def learn(self, feature: int, cue: int) -> None:
        """Count the feature shown, then add this turn's cue to the history."""
        for context in dict.fromkeys(self._contexts()):
            counts = self.counts.pop(context, None) or [0.0] * self.feature_count
            self.counts[context] = counts = [count * self.keep for count in counts]
            counts[feature] += 1
        while len(self.counts) > _MOST_CONTEXTS:
            del self.counts[next(iter(self.counts))]
        self.history = (*self.history, cue)[-max(1, self.lengths[-1]) :]

    def _contexts(self) -> list[Context]:
        return [self.history[-length:] if length else () for length in self.lengths]
