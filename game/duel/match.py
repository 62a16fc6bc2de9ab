"""The duel as a `Match`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.cdms.agent import CDMS
from ai.cdms.profile import Profile, cosine
from ai.cdms.tracking import TrackingCDMS
from game.core.bot_file import Bot, seated
from game.core.engine import BOT_DECIDES, Engine
from game.duel.agents import memory
from game.duel.agents.own import OwnRival
from game.duel.agents.rivals import Kit, Unadaptive, World
from game.duel.env import Duels
from game.duel.model import DuelModel
from game.duel.records import recorder as view
from game.duel.records import turns
from game.duel.rules.bots import BOT
from game.duel.rules.structs import NPC, PLAYER
from game.duel.scenario import DuelScenario
from game.duel.training.trials import action_styles


@dataclass
class _LastTurn:
    """What one rival did and thought."""

    system: str = ""
    action: int = 0
    player_action: int = 0
    performance: float = 0.0  # Before an alert restarted it.
    alert: turns.Raised | None = None


class DuelMatch:
    def __init__(
        self,
        scenario: DuelScenario,
        model: DuelModel,
        make_rival: Callable[[Kit], CDMS],
        count: int,
        engine: Engine,
    ) -> None:
        self.stage = view.stage(scenario)
        self.duels = Duels(scenario, count, engine)
        self._scenario = scenario
        self._actions, self._classes = list(scenario.actions), action_styles(scenario).tolist()
        self._kit = Kit(scenario, model, np.zeros(0))
        self.seat(None)
        self.rivals = [make_rival(self._kit) for _ in range(count)]
        self._counters = model.counters if isinstance(self.rivals[0], TrackingCDMS) else ()
        self._last = [_LastTurn() for _ in range(count)]
        self._expected: int | None = None  # The class that the first rival thought likeliest.

    @property
    def over(self) -> Flags:
        return self.duels.over

    def seat(self, bot: Bot | None) -> None:
        records, self._kit.told = seated(bot, BOT, len(self._scenario.styles), len(self.over))
        self._bots = self.duels.engine.hold(records)

    def begin(self, seeds: Ints) -> None:
        self.duels.begin(seeds)
        for rival, seed in zip(self.rivals, seeds.tolist(), strict=True):
            rival.begin()
            if isinstance(rival, OwnRival):
                rival.agent.begin(seed)

    def step(self, action: str | None = None) -> None:
        self.step_each(self._actions.index(action) if action else BOT_DECIDES)

    def step_each(self, player_actions: Ints | int) -> None:
        """Every rival chooses first, and is told the player's action only afterwards."""
        duels, playing = self.duels, np.flatnonzero(~self.over).tolist()
        advice = [each.advise(duels, np.array(self._classes)) for each in self._counters]
        sights = list(zip(*(array.tolist() for array in duels.sight), strict=True))
        for index in playing:
            rival, last = self.rivals[index], self._last[index]
            last.system = rival.system
            gains, advised = partial(duels.gains, index), [each[index] for each in advice]
            last.action = rival.act(World._make((*sights[index], gains, advised)))
        first = self.rivals[0]
        self._expected = int(first.expected.argmax()) if isinstance(first, TrackingCDMS) else None
        before, chosen = duels.margins, np.array([last.action for last in self._last])
        done = duels.step(self._bots, player_actions, chosen).tolist()
        gained = (duels.margins - before).tolist()
        for index in playing:
            self._tell(index, done[index], gained[index])

    def _tell(self, index: int, player_action: int, gain: float) -> None:
        rival, last = self.rivals[index], self._last[index]
        last.player_action, last.performance = player_action, rival.monitor.performance + gain
        known, last.alert = rival.manager.created, None
        shown, ended = self._classes[player_action], bool(self.over[index])
        if isinstance(rival, OwnRival):
            rival.tell(player_action, gain, ended)
        if isinstance(rival, TrackingCDMS):
            alert = rival.observe(shown, gain, ended, self._classes[last.action], player_action)
        else:
            alert = rival.observe(shown, gain, ended)
        if alert and rival.profile:
            is_new = rival.manager.created > known
            last.alert = turns.Raised(last.performance, rival.profile.name, is_new)

    def results(self) -> tuple[Flags, Floats, Ints]:
        margins = self.duels.margins
        return margins > 0, margins.astype(np.float64), self.duels.turns.copy()

    def traces(self, which: Ints) -> list[dict[str, Any]]:
        return [self._trace(index) for index in which]

    def _trace(self, index: int) -> dict[str, Any]:
        rival, last, healths = self.rivals[index], self._last[index], self.duels.sight.healths
        return {
            "turn": int(self.duels.turns[index]),
            "player_action": self._actions[last.player_action],
            "agent_action": self._actions[last.action],
            "system": last.system,
            "player_health": int(healths[index, PLAYER]),
            "npc_health": int(healths[index, NPC]),
            "performance": float(last.performance),
            "alert": last.alert is not None,
            "profile": rival.profile.name if rival.profile else None,
            "similarities": _similarities(rival),
        }

    def summary(self, index: int) -> dict[str, Any]:
        profiles = _by_age(self.rivals[index].manager.profiles)
        return {"profiles": [{"name": p.name, "weights": dict(p.weights)} for p in profiles]}

    def memory(self) -> dict[str, Any]:
        rival = self.rivals[0]
        own = rival.agent.memory() if isinstance(rival, OwnRival) else {}
        return memory.memorise(self._scenario, rival) | own

    def recall(self, stored: dict[str, Any]) -> None:
        memory.recall(self._scenario, self.rivals, stored)
        if isinstance(rival := self.rivals[0], OwnRival):
            rival.agent.recall(stored)

    def frame(self) -> turns.Frame:
        rival = self.rivals[0]
        shares = rival.monitor.features / max(1.0, rival.monitor.features.sum())
        specialists = rival.specialists if isinstance(rival, TrackingCDMS) else ()
        reading = turns.Reading(
            dict(zip(self._scenario.styles, shares.tolist(), strict=True)),
            _similarities(rival),
            None if isinstance(rival, Unadaptive) else rival.manager.threshold,
            rival.profile.name if rival.profile else None,
            dict(rival.weights),
            rival.system,
            float(rival.monitor.performance),
            rival.belief if isinstance(rival, TrackingCDMS) else {},
            {each.name: each.confidence for each in specialists},
        )
        return view.frame(self._scenario, self.duels.rules[0], self.duels.duels[0], reading)

    def turn(self) -> turns.Turn:
        duel, last = self.duels.duels[0], self._last[0]
        deeds = (view.deed(self._scenario, duel, PLAYER), view.deed(self._scenario, duel, NPC))
        expected = None if self._expected is None else self._scenario.styles[self._expected]
        return turns.Turn(deeds, last.system, expected, last.alert, self.frame())


def _by_age(profiles: list[Profile]) -> list[Profile]:
    return sorted(profiles, key=lambda profile: (len(profile.name), profile.name))


def _similarities(rival: CDMS) -> dict[str, float]:
    features = rival.monitor.features
    return {p.name: cosine(features, p.features) for p in _by_age(rival.manager.profiles)}
