"""What the rivals that keep profiles share: the Monitor's settings, and how they report on it."""

from typing import Protocol

from ai.cdms.manager import ProfileManager
from ai.cdms.monitor import Alert, Monitor
from ai.cdms.profile import Profile, cosine
from game.duel.records import turns
from game.duel.scenario import DuelScenario


class Profiler(Protocol):
    monitor: Monitor
    manager: ProfileManager

    @property
    def profile(self) -> Profile | None: ...

    @property
    def weights(self) -> dict[str, float]: ...


def new_monitor(scenario: DuelScenario) -> Monitor:
    online = scenario.online
    return Monitor(
        len(scenario.styles),
        online.alert_below,
        online.first_alert_turn,
        online.features_since_alert,
    )


def feature_shares(scenario: DuelScenario, monitor: Monitor) -> dict[str, float]:
    shares = monitor.features / max(1.0, monitor.features.sum())
    return dict(zip(scenario.styles, shares.tolist(), strict=True))


def alert_record(manager: ProfileManager, alert: Alert | None) -> turns.Alert | None:
    """The record of the alert that the manager has just handled, if there was one."""
    if alert is None:
        return None
    return turns.Alert(alert.performance, manager.profiles[-1].name, manager.latest_is_new)


def profile_reasons(
    scenario: DuelScenario, cdms: Profiler, system: str, alert: turns.Alert | None
) -> turns.Reasons:
    by_age = cdms.manager.oldest_first
    reading = turns.Reading(
        feature_shares(scenario, cdms.monitor),
        {profile.name: cosine(cdms.monitor.features, profile.features) for profile in by_age},
        cdms.manager.threshold,
        cdms.profile.name if cdms.profile else None,
        dict(cdms.weights),
        system,
        float(cdms.monitor.performance),
        belief={},
    )
    weights = {profile.name: dict(profile.weights) for profile in by_age}
    return turns.Reasons(reading, alert=alert, profiles=weights)
