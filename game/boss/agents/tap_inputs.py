"""What the value network is given of the TAP.

A few actions show a change of style, but it takes dozens to learn which set-ups a player finishes.
So the network reads the TAP at two rates of forgetting, which both follow from `tap_decay`.
"""

import numpy as np

from ai.arrays import Floats
from game.boss.rules.feature_table import contexts
from game.boss.scenario import BossScenario

_PRIOR = 0.5  # Actions added to each share's denominator, so that a thin record counts for less.
_HALF_SURE = 6.0  # The number of actions at which the input for the record's size is one half.


class TapInputs:
    """Each input is a share: one sum of the TAP's counts over another. A blank TAP gives zeros."""

    def __init__(self, scenario: BossScenario) -> None:
        classes = np.array([ability.style or "" for ability in scenario.abilities.values()])
        invited = np.array([[style or ""] for style, _ in contexts(scenario)])
        every = np.ones((len(invited), len(classes)), dtype=bool)
        free = every & (invited == "")
        # Each has the counts that it sums, those that it is a share of, and its prior.
        # The first two say how full the record is, and whether it holds anything.
        shares = [(every, every, _HALF_SURE), (every, every, 1e-9)]
        shares += [(every & own, every, _PRIOR) for own in np.eye(len(classes), dtype=bool)]
        for style in scenario.styles:
            asked, used = every & (invited == style), classes == style
            shares += [(free & used, free, _PRIOR)]
            shares += [(asked & used, asked, _PRIOR), (asked & ~used, asked, _PRIOR)]
        parts, wholes, priors = zip(*shares, strict=True)
        # [context, ability, sum]: what one action adds to each part, and then to each whole.
        self.increments = np.stack([*parts, *wholes], axis=-1).astype(np.float64)
        self._priors = np.array(priors)
        self.count = 2 * len(shares)

    def of(self, recent: Floats, lasting: Floats) -> Floats:
        """[player, input], from the counts of both TAPs."""
        counts = np.stack([recent, lasting], axis=1).reshape(2 * len(recent), -1)
        sums = counts @ self.increments.reshape(counts.shape[1], -1)
        return self.from_sums(sums.reshape(len(recent), 2, -1))

    def from_sums(self, sums: Floats) -> Floats:
        """The same inputs from `sums[player, TAP, sum]`, which training keeps instead of counts."""
        shares = len(self._priors)
        return (sums[..., :shares] / (sums[..., shares:] + self._priors)).reshape(len(sums), -1)
