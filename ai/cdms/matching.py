"""A CDMS that matches the player to a profile on every turn, and not only at an alert.

The paper's Monitor is slow after a change of style, since a banked lead hides the losses. Here the
features fade, and are compared after each move with the player's own profiles and with stock ones.

Weights here all mean the same: 1000 plus the expected performance per turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .manager import ProfileManager
from .monitor import Alert, Monitor, SystemTotals
from .profile import Profile, best_system

EVEN = 1000.0  # The weight of a system that neither gains nor loses.

_TRUSTED_TURNS = 150  # How many turns of evidence it takes to move a weight halfway.


@dataclass(frozen=True)
class StockProfiles:
    """Profiles that were measured offline, and the similarity at which one matches.

    Every stock profile weighs the same systems.
    """

    stock: Sequence[Profile]
    threshold: float


def _toward_performance(weight: float, totals: SystemTotals) -> float:
    """An update rule: the mean of the old weight and the new evidence, weighted by their turns."""
    earned = EVEN * totals.turns + totals.performance
    return (weight * _TRUSTED_TURNS + earned) / (_TRUSTED_TURNS + totals.turns)


class MatchingCDMS:
    """It only recommends a system. The caller may play another, and says which in `observe`."""

    def __init__(
        self, monitor: Monitor, stock_profiles: StockProfiles, drift: float, most_profiles: int
    ) -> None:
        """`drift` is the share of the features that fades on each turn."""
        self.monitor, self._stock, self._drift = monitor, stock_profiles.stock, drift
        self.manager = ProfileManager(
            dict.fromkeys(stock_profiles.stock[0].weights, EVEN),
            stock_profiles.threshold,
            _toward_performance,
            most_profiles,
            templates=stock_profiles.stock,
        )
        self.profile: Profile | None = None  # The Current Profile, if any matches.
        self.begin()

    @property
    def weights(self) -> dict[str, float]:
        return self.profile.weights if self.profile else self.manager.default_weights

    @property
    def system(self) -> str | None:
        """The one with the highest weight in the Current Profile."""
        return best_system(self.profile.weights) if self.profile else None

    @property
    def matches(self) -> dict[str, float]:
        """The cosine similarity of the player's features to every profile, the stock ones first."""
        return {p.name: c for p, c in zip(self._profiles, self._cosines.tolist(), strict=True)}

    @property
    def nearest(self) -> Profile:
        return self._profiles[self._cosines.argmax()]

    def begin(self) -> None:
        """Start a game session. Until the player moves, the profile last filed is current."""
        self.monitor.begin()
        self._index_profiles()
        self._match()
        self.profile = self.manager.profiles[-1] if self.manager.profiles else None

    def assume(self, features: Floats) -> None:
        """Start from these features, which were seen elsewhere."""
        self.monitor.features[:] = features
        self._match()

    def observe(self, system: str, feature: int, gain: float, ended: bool = False) -> Alert | None:
        """Learn from a turn on which this system played."""
        self.monitor.features *= 1 - self._drift
        if alert := self.monitor.watch(system, feature, gain, ended):
            self.manager.handle(alert)
            self._index_profiles()
        self._match()
        return alert

    def _index_profiles(self) -> None:
        self._profiles = [*self._stock, *self.manager.oldest_first]
        features = np.array([each.features for each in self._profiles])
        self._directions = features / np.linalg.norm(features, axis=1, keepdims=True)

    def _match(self) -> None:
        """A profile of this player's own that matches comes before any stock one."""
        features, first_own = self.monitor.features, len(self._stock)
        self._cosines: Floats = self._directions @ features / ((features @ features) ** 0.5 or 1)
        cosines, self.profile = self._cosines.tolist(), None
        for numbers in (range(first_own), range(first_own, len(cosines))):
            best = max(numbers, key=cosines.__getitem__, default=None)
            if best is not None and cosines[best] >= self.manager.threshold:
                self.profile = self._profiles[best]
