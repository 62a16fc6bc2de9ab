"""The CDMS (Figure 1): several decision systems, chosen among by the player's profile."""

from collections.abc import Callable, Mapping
from typing import Any

from ..checks import checked_real, checked_whole
from ..memories import MEMORY_VERSION, read_fields, read_memory, read_numbers
from .manager import ProfileManager
from .monitor import Alert, Monitor
from .profile import Profile, best_system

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
        """`monitor` may be just the number of features, and `manager` just the threshold.

        The paper's settings are then used for the rest.
        """
        if not systems:
            raise ValueError("a CDMS needs at least one decision system")
        if not isinstance(manager, ProfileManager):
            threshold = checked_real("the threshold", manager, 0, 1)
            manager = ProfileManager(default_weights(systems), threshold)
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
        return best_system(self.weights)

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

    def memory(self) -> dict[str, Any]:
        """The profiles, as JSON values."""
        profiles = [
            {
                "name": profile.name,
                "features": profile.features.tolist(),
                "weights": {system: float(weight) for system, weight in profile.weights.items()},
            }
            for profile in self.manager.profiles
        ]
        return {"version": MEMORY_VERSION, "created": self.manager.created, "profiles": profiles}

    def recall(self, stored: Any) -> None:
        """Restore a `memory`. One that does not fit raises ValueError and changes nothing."""
        memory = read_memory(stored, "created", "profiles")
        created = checked_whole("created", memory["created"], 0, 2**63)
        if not isinstance(memory["profiles"], list):
            raise ValueError("profiles must be a list")
        profiles = [self._read_profile(each) for each in memory["profiles"]]
        self.manager.created = created
        self.manager.profiles = profiles[-self.manager.most_profiles :]

    def _read_profile(self, stored: Any) -> Profile:
        fields = read_fields("a profile", stored, ("name", "features", "weights"))
        features = read_numbers("features", fields["features"], self.monitor.feature_count, least=0)
        if not isinstance(fields["name"], str) or not features.any():
            raise ValueError("a profile must have a name, and a feature above 0")
        systems = self.manager.default_weights
        # JSON turns the keys of a mapping into text.
        given = fields["weights"]
        given = {str(key): given[key] for key in given} if isinstance(given, Mapping) else given
        given = read_fields("weights", given, [str(system) for system in systems])
        weights = {system: checked_real("a weight", given[str(system)]) for system in systems}
        return Profile(fields["name"], features, weights)
