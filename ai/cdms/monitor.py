"""The Monitor: watches the NPC's performance, and raises an alert when it is bad.

performance = (ph1 − ph2) − (nh1 − nh2): the health that the player has lost since the last alert,
less what the NPC has. The activation condition is performance < −100, or the session's end.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats
from ..checks import checked_real, checked_whole


@dataclass
class SystemTotals:
    """How one decision system has done since the last alert."""

    performance: float = 0.0
    turns: int = 0


@dataclass(frozen=True)
class Alert:
    features: Floats  # How often the player has shown each feature.
    by_system: dict[str, SystemTotals]

    @property
    def performance(self) -> float:
        """The NPC's performance since the alert before."""
        return sum(totals.performance for totals in self.by_system.values())


@dataclass
class Monitor:
    feature_count: int
    alert_below: float = -100.0
    first_alert_turn: int = 1  # Later than 1 departs from the paper.
    features_since_alert: bool = False  # Otherwise they are counted from the session's start.
    turn: int = field(init=False)
    features: Floats = field(init=False)
    _by_system: dict[str, SystemTotals] = field(init=False)

    def __post_init__(self) -> None:
        self.feature_count = checked_whole("feature_count", self.feature_count, least=1)
        checked_real("first_alert_turn", self.first_alert_turn)
        if self.alert_below not in (-math.inf, math.inf):
            checked_real("alert_below", self.alert_below)
        self.begin()

    def begin(self) -> None:
        self.turn, self.features, self._by_system = 0, np.zeros(self.feature_count), {}

    @property
    def performance(self) -> float:
        return sum(totals.performance for totals in self._by_system.values())

    def watch(self, system: str, feature: int, gain: float, ended: bool) -> Alert | None:
        """Note a turn. `gain` is the player's health lost less the NPC's."""
        feature = checked_whole("feature", feature, 0, self.feature_count - 1)
        gain = checked_real("gain", gain)
        self.turn += 1
        self.features[feature] += 1
        totals = self._by_system.setdefault(system, SystemTotals())
        totals.performance += gain
        totals.turns += 1
        is_bad = self.turn >= self.first_alert_turn and self.performance < self.alert_below
        if not (is_bad or ended):
            return None
        alert, self._by_system = Alert(self.features.copy(), self._by_system), {}
        if self.features_since_alert:
            self.features[:] = 0
        return alert
