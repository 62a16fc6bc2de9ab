"""The paper's rival: an `ai.CDMS` over the scenario's scripts, for each duel of a batch."""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Floats, Ints
from ai.cdms.agent import CDMS, default_weights
from ai.cdms.manager import ProfileManager, accumulate
from game.core.agent import Agent, Memory
from game.core.env import Feedback
from game.duel.agents.memory import RivalMemory, profiles_memory, recall_profiles
from game.duel.agents.profiles import alert_record, new_monitor, profile_reasons
from game.duel.agents.systems import DecisionSystems, RivalSetup
from game.duel.env import DuelObservation
from game.duel.records import turns


class PublishedRival(Agent[DuelObservation, turns.Reasons]):
    def __init__(self, setup: RivalSetup) -> None:
        self._scenario, self._systems = setup.scenario, DecisionSystems(setup)
        self._threshold = setup.model.stock_profiles(setup.scenario).threshold
        self._cdmses = [self._new_cdms() for _ in range(setup.count)]
        self._alerts: list[turns.Alert | None] = [None] * setup.count

    def begin(self, seeds: Ints, fights: Ints) -> None:
        for duel in fights.tolist():
            self._cdmses[duel].begin()
            self._alerts[duel] = None

    def act(self, observation: DuelObservation) -> Ints:
        actions = np.zeros(len(self._cdmses), dtype=np.int64)
        for duel, world in self._systems.worlds(observation):
            actions[duel] = self._cdmses[duel].act(world)
        return actions

    def observe(self, feedback: Feedback) -> None:
        classes, theirs = self._scenario.action_styles, feedback.other_actions.tolist()
        gains, ended = feedback.rewards.tolist(), feedback.ended.tolist()
        for duel in np.flatnonzero(feedback.played).tolist():
            cdms = self._cdmses[duel]
            alert = cdms.observe(classes[theirs[duel]], gains[duel], ended[duel])
            self._alerts[duel] = alert_record(cdms.manager, alert)

    def reasons(self, fights: Ints) -> Sequence[turns.Reasons]:
        pairs = ((self._cdmses[duel], self._alerts[duel]) for duel in fights.tolist())
        return [profile_reasons(self._scenario, cdms, cdms.system, alert) for cdms, alert in pairs]

    def memory(self) -> Memory:
        return profiles_memory(self._scenario, self._cdmses[0].manager)

    def recall(self, memory: Memory, fights: Ints) -> None:
        known = RivalMemory.of(memory)
        for duel in fights.tolist():
            self._cdmses[duel] = self._new_cdms()
            recall_profiles(self._scenario, self._cdmses[duel].manager, known)

    def assume(self, features: Floats) -> None:
        for cdms in self._cdmses:
            cdms.monitor.features[:] = features

    def _new_cdms(self) -> CDMS:
        online, scripts = self._scenario.online, self._systems.scripts
        weights, update = default_weights(scripts), accumulate(online.fewest_turns)
        manager = ProfileManager(weights, self._threshold, update, online.most_profiles)
        return CDMS(scripts, new_monitor(self._scenario), manager)
