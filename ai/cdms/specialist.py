"""Trust in a decision system that was learned against one style of this very player.

It comes with a forecast of that style, and is in use for as long as the forecast keeps up with the
agent's own. The test is a CUSUM: a running sum of log likelihood ratios, held between two bounds so
that no run of agreement can hide a change of style for more than a few turns.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

MOST_TRUST, LEAST_TRUST = 5.0, -8.0

# Added on each turn. A good system makes the player repeat one move, which every forecast then
# predicts equally well, so a tie must count in the specialist's favour.
_TIE_BONUS = 0.15
_TAKEOVER_MARGIN = 3.0  # An older one takes over from a newer if trusted this much more.
_LEAST_CHANCE = 0.03  # No forecast rules a move out altogether.


@dataclass
class Specialist:
    name: str
    trust: float = MOST_TRUST  # The log odds that the player is keeping to its style.

    @property
    def confidence(self) -> float:
        return 1 / (1 + math.exp(-self.trust))

    def weigh(self, own_chance: float, other_chance: float) -> None:
        """Update the trust, from the chances that it and the plain agent gave to the last move."""
        evidence = math.log((own_chance + _LEAST_CHANCE) / (other_chance + _LEAST_CHANCE))
        self.trust = min(MOST_TRUST, max(LEAST_TRUST, self.trust + evidence + _TIE_BONUS))


def in_charge(specialists: Sequence[Specialist]) -> Specialist | None:
    """The newest of those that are trusted, given the oldest first."""
    bar = max([0.0, *(each.trust - _TAKEOVER_MARGIN for each in specialists)])
    return next((each for each in reversed(specialists) if each.trust > bar), None)
