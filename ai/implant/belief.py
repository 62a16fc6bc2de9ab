"""From a TAP to the POMDP's belief about the player's style, by Bayes' rule.

P(style | actions) ∝ P(style) Π P(action | context, style). A filter that forgets raises each
factor to the power decay^age, so the TAP's decayed counts are all that it needs.

One more hypothesis stands for a player with no favourite style. Its probability is shared evenly
among the styles, so such a player leaves the belief unsure rather than wrong.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from ai.arrays import Floats, Ints
from ai.implant.tap import TAP

NO_STYLE = -1


class Reader(Protocol):
    def belief(self, tap: TAP) -> Floats:
        """[player, style]"""


@dataclass(frozen=True)
class PlayerModel:
    likelihood: Floats  # [style, context, action]; the last style is "no favourite".
    styleless_prior: float

    @classmethod
    def from_counts(cls, counts: Floats, styles: Ints, styleless_prior: float) -> "PlayerModel":
        """Fit to `counts[style, context, action]` of simulated players.

        `styles[action]` is the style that an action belongs to. Actions of one style share their
        evidence, and those of NO_STYLE carry none.
        """
        members = styles[:, None] == np.arange(len(counts) - 1)
        by_style = counts @ members + 1.0
        shares = by_style / by_style.sum(axis=2, keepdims=True)
        return cls(np.where(styles == NO_STYLE, 1.0, shares[:, :, styles]), styleless_prior)

    @cached_property
    def _evidence(self) -> Floats:
        return np.log(self.likelihood)

    def belief(self, tap: TAP) -> Floats:
        styles = len(self.likelihood) - 1
        support = np.einsum("pca,sca->ps", tap.counts, self._evidence)
        odds = np.exp(support - support.max(axis=1, keepdims=True))
        shared = odds[:, :-1] * (1 - self.styleless_prior) + odds[:, -1:] * self.styleless_prior
        total = shared.sum(axis=1, keepdims=True)
        return np.divide(shared, total, out=np.full(shared.shape, 1 / styles), where=total > 0)


@dataclass
class Told:
    """A belief that is given and ignores the TAP, for oracles and ablations."""

    given: Floats  # [style] or [player, style]

    def belief(self, tap: TAP) -> Floats:
        return np.broadcast_to(self.given, (len(tap.counts), self.given.shape[-1]))
