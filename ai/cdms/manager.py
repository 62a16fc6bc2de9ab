"""The Profile Manager (Figure 3): on an alert, finds or makes the profile and updates it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from .monitor import Alert, SystemTotals
from .profile import Profile, cosine

# A profile's counts are scaled back to this total, so that it can still follow a drifting player.
_MOST_COUNTS = 500.0

# An update rule: from a system's weight and its totals, to its new weight.
Update = Callable[[float, SystemTotals], float]


def accumulate(fewest_turns: int = 1) -> Update:
    """The paper's update rule: weight += performance / turns.

    The divisor is at least `fewest_turns`, so that a system is not judged on one bad turn.
    """
    return partial(_accumulated, fewest_turns)


def _accumulated(fewest_turns: int, weight: float, totals: SystemTotals) -> float:
    return weight + totals.performance / max(totals.turns, fewest_turns)


@dataclass
class ProfileManager:
    default_weights: dict[str, float]
    threshold: float
    update: Update = field(default_factory=accumulate)
    most_profiles: int = 12
    templates: Sequence[Profile] = ()  # New profiles may copy these, but never match them.
    profiles: list[Profile] = field(default_factory=list)  # The least recently matched first.
    created: int = 0  # How many profiles it has ever made. They are named by this count.
    latest_is_new: bool = field(default=False, init=False)  # Whether the last alert made one.

    @property
    def oldest_first(self) -> list[Profile]:
        """The profiles in the order in which they were made, so that P9 comes before P10."""
        return sorted(self.profiles, key=lambda profile: (len(profile.name), profile.name))

    def handle(self, alert: Alert) -> Profile:
        """Update the profile that matches the alert, or else a new one, and return it."""

        def similarity(profile: Profile) -> float:
            return cosine(alert.features, profile.features)

        profile, created_before = max(self.profiles, key=similarity, default=None), self.created
        if profile is not None and similarity(profile) >= self.threshold:
            self.profiles.remove(profile)
            profile.features = profile.features + alert.features
            profile.features *= min(1.0, _MOST_COUNTS / profile.features.sum())
        else:
            nearest = max([*self.profiles, *self.templates], key=similarity, default=None)
            weights = nearest.weights if nearest else self.default_weights
            self.created += 1
            profile = Profile(f"P{self.created}", alert.features, dict(weights))
        self.latest_is_new = self.created > created_before
        self.profiles = [*self.profiles, profile][-self.most_profiles :]
        for system, totals in alert.by_system.items():
            if system in profile.weights:
                profile.weights[system] = self.update(profile.weights[system], totals)
        return profile
