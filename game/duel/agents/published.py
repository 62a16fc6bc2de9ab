"""The paper's rival: an `ai.CDMS` over the scenario's scripts, for each duel of a batch."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np

from ai.arrays import Ints
from ai.cdms.agent import CDMS, default_weights
from ai.cdms.manager import ProfileManager, accumulate
from ai.cdms.monitor import Alert, Monitor
from ai.cdms.profile import cosine
from game.core.agent import Agent, Memory
from game.core.env import Feedback
from game.duel.agents.memory import RivalMemory, profiles_memory, recall_profiles
from game.duel.agents.systems import DecisionSystems, Setup
from game.duel.env import DuelObservation
from game.duel.records import turns
from game.duel.scenario import DuelScenario

Composite = TypeVar("Composite", bound=CDMS)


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


class CompositeRival(Agent[DuelObservation, turns.Reasons], Generic[Composite]):
    """What the published rival and the improved one share."""

    def __init__(self, setup: Setup, systems: DecisionSystems) -> None:
        self._scenario, self._systems = setup.scenario, systems
        self._playbook = setup.model.playbook(setup.scenario)
        self._classes = setup.scenario.action_styles
        self._each = [self._new() for _ in range(setup.count)]
        self._alerts: list[turns.Alert | None] = [None] * setup.count

    def begin(self, seeds: Ints, fights: Ints) -> None:
        for duel in fights.tolist():
            self._each[duel].begin()
            self._alerts[duel] = None

    def act(self, observation: DuelObservation) -> Ints:
        actions = np.zeros(len(self._each), dtype=np.int64)
        for duel, world in self._systems.worlds(observation):
            actions[duel] = self._each[duel].act(world)
        return actions

    def observe(self, feedback: Feedback) -> None:
        own, theirs = feedback.own_actions.tolist(), feedback.other_actions.tolist()
        gains, ended = feedback.rewards.tolist(), feedback.ended.tolist()
        for duel in np.flatnonzero(feedback.played).tolist():
            cdms = self._each[duel]
            performance, created = cdms.monitor.performance + gains[duel], cdms.manager.created
            alert = self._tell(cdms, own[duel], theirs[duel], gains[duel], ended[duel])
            self._alerts[duel] = None
            if alert and cdms.profile:
                is_new = cdms.manager.created > created
                self._alerts[duel] = turns.Alert(performance, cdms.profile.name, is_new)

    def reasons(self, fights: Ints) -> Sequence[turns.Reasons]:
        return [self._reasons(self._each[duel], self._alerts[duel]) for duel in fights.tolist()]

    def memory(self) -> Memory:
        return profiles_memory(self._scenario, self._each[0].manager)

    def recall(self, memory: Memory, fights: Ints) -> None:
        known = RivalMemory.of(memory)
        for duel in fights.tolist():
            self._each[duel] = self._new()
            self._recall(self._each[duel], known)

    @abstractmethod
    def _new(self) -> Composite: ...

    def _tell(
        self, cdms: Composite, own: int, theirs: int, gain: float, ended: bool
    ) -> Alert | None:
        return cdms.observe(self._classes[theirs], gain, ended)

    def _recall(self, cdms: Composite, known: RivalMemory) -> None:
        recall_profiles(self._scenario, cdms.manager, known)

    def _reasons(self, cdms: Composite, alert: turns.Alert | None) -> turns.Reasons:
        by_age = sorted(cdms.manager.profiles, key=lambda each: (len(each.name), each.name))
        reading = turns.Reading(
            feature_shares(self._scenario, cdms.monitor),
            {profile.name: cosine(cdms.monitor.features, profile.features) for profile in by_age},
            cdms.manager.threshold,
            cdms.profile.name if cdms.profile else None,
            dict(cdms.weights),
            cdms.system,
            float(cdms.monitor.performance),
            belief={},
        )
        weights = {profile.name: dict(profile.weights) for profile in by_age}
        return turns.Reasons(reading, alert=alert, profiles=weights)


class PublishedRival(CompositeRival[CDMS]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, DecisionSystems(setup))

    def _new(self) -> CDMS:
        online, scripts = self._scenario.online, self._systems.scripts
        update, threshold = accumulate(online.fewest_turns), self._playbook.threshold
        manager = ProfileManager(default_weights(scripts), threshold, update, online.most_profiles)
        return CDMS(scripts, new_monitor(self._scenario), manager)
