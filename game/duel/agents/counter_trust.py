"""How far the improved rival trusts each counter that it has learned against this player.

A counter is trusted while its stand-in forecasts the player about as well as the rival itself does.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ai.arrays import Ints
from ai.cdms.specialist import MOST_TRUST, Specialist, in_charge
from game.duel.counters.counter import Advice, Counter


class CounterTrust:
    """For a batch of duels."""

    def __init__(self, counters: Sequence[Counter], duels: int, actions: int) -> None:
        self._names = [counter.name for counter in counters]
        self._specialists = [self._new_specialists({}) for _ in range(duels)]
        self._forecasts = np.zeros((duels, len(counters), actions))  # For the coming turn.

    def in_charge(self, duel: int) -> str | None:
        """The name of the counter that chooses the rival's moves, if any is trusted."""
        specialist = in_charge(self._specialists[duel])
        return specialist.name if specialist else None

    def overruling(self, duel: int, advice: Sequence[Advice]) -> tuple[str, Advice] | None:
        """Note each counter's advice. Returns the name and advice of any that is in charge."""
        self._forecasts[duel] = [each.forecast for each in advice]
        name = self.in_charge(duel)
        return (name, advice[self._names.index(name)]) if name else None

    def learn(self, duel: int, move: int, rivals_chance: float) -> None:
        """Judge the counters by the player's move, to which the rival had given that chance."""
        for number, specialist in enumerate(self._specialists[duel]):
            specialist.weigh(self._forecasts[duel, number, move], rivals_chance)

    def confidences(self, duel: int) -> dict[str, float]:
        """For each counter, the chance that the player is keeping to its style."""
        return {each.name: each.confidence for each in self._specialists[duel]}

    def memory(self) -> dict[str, float]:
        """The trust in each counter, in the first duel."""
        return {each.name: each.trust for each in self._specialists[0]}

    def recall(self, duels: Ints, trust: Mapping[str, float]) -> None:
        for duel in duels.tolist():
            self._specialists[duel] = self._new_specialists(trust)

    def _new_specialists(self, trust: Mapping[str, float]) -> list[Specialist]:
        return [Specialist(name, trust.get(name, MOST_TRUST)) for name in self._names]
