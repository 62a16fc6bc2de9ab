"""The CDMS (Figure 1): several decision systems, chosen among by the player's profile."""

from collections.abc import Callable, Mapping
from typing import Any

from ai.cdms.manager import ProfileManager
from ai.cdms.monitor import Alert, Monitor
from ai.cdms.profile import Profile

DecisionSystem = Callable[[Any], Any]  # From the state of the world to an action.


def default_weights(systems: Mapping[str, DecisionSystem]) -> dict[str, float]:
    """1000, 999, 998 and so on, as in the paper's Table 2."""
    return {name: 1000.0 - place for place, name in enumerate(systems)}


class CDMS:
    def __init__(
        self,
        systems: Mapping[str, DecisionSystem],
        monitor: Monitor | int,
        manager: ProfileManager | float = 0.7,
    ) -> None:
        """A number of features stands for the paper's Monitor, and a threshold for its manager."""
        if not systems:
            raise ValueError("a CDMS needs at least one decision system")
        if not isinstance(manager, ProfileManager):
            if not 0 <= manager <= 1:
                raise ValueError(f"the threshold must be a cosine from 0 to 1, not {manager}")
            manager = ProfileManager(default_weights(systems), threshold=manager)
        self.systems = systems
        self.monitor = monitor if isinstance(monitor, Monitor) else Monitor(monitor)
        self.manager = manager

    @property
    def profile(self) -> Profile | None:
        """The Current Profile; None while the default profile is all there is."""
        return self.manager.profiles[-1] if self.manager.profiles else None

    @property
    def weights(self) -> dict[str, float]:
        return self.profile.weights if self.profile else self.manager.default_weights

    @property
    def system(self) -> str:
        """The Current Decision Making System: the one with the highest weight."""
        weights = self.weights
        return max(weights, key=weights.__getitem__)

    def begin(self) -> None:
        """Start a game session. The profiles, and the current one, carry over."""
        self.monitor.begin()

    def act(self, world: Any) -> Any:
        return self.systems[self.system](world)

    def observe(self, feature: int, gain: float, ended: bool = False) -> Alert | None:
        """Learn from a turn: the feature that the player showed, and their loss less the NPC's."""
        alert = self.monitor.watch(self.system, feature, gain, ended)
        if alert:
            self.manager.handle(alert)
        return alert
