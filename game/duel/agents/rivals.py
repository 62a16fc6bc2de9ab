"""The rivals. Each plays one duel, and every one of them is a CDMS over some decision systems."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from ai.arrays import Floats, Ints
from ai.cdms.agent import CDMS, DecisionSystem, default_weights
from ai.cdms.anticipation import Anticipation
from ai.cdms.manager import ProfileManager, accumulate
from ai.cdms.monitor import Alert, Monitor
from ai.cdms.specialist import Specialist
from ai.cdms.tracking import EVEN, Playbook, TrackingCDMS
from ai.mdp.action_values import ActionValues
from game.duel.counters.counter import Advice
from game.duel.model import GENERALIST, DuelModel
from game.duel.scenario import DuelScenario
from game.storage.errors import InputError, unknown

LEARNER = "cdms-plus"  # The rival on which a new counter is tested.
LEARNERS = (LEARNER, "cdms-steady")  # Those that use it.


class World(NamedTuple):
    """One duel's row of a `Sight`."""

    state: int
    legal: list[bool]
    scripted: list[int]
    healths: list[int]  # The player's, then its own.
    gains: Callable[[], Ints]  # [its action, the player's], worked out only if asked for.
    advice: list[Advice]  # From each counter that it has learned to this player.


def _script(number: int, world: World) -> int:
    return world.scripted[number]


def _policy(values: ActionValues) -> DecisionSystem:
    @cache
    def ranking(state: int) -> list[int]:
        return np.argsort(-values.look_up(np.array([state]))[0], kind="stable").tolist()

    return lambda world: next(action for action in ranking(world.state) if world.legal[action])


def _specialist(number: int, name: str) -> Specialist:
    return Specialist(
        name, lambda world: world.advice[number].action, lambda world: world.advice[number].forecast
    )


def _best_reply(world: World, chances: list[float]) -> int:
    return int(np.where(world.legal, world.gains() @ chances, -np.inf).argmax())


class Unadaptive(CDMS):
    """A baseline. It keeps no profile and raises no alert; its weights are given to it."""

    def __init__(self, kit: "Kit", weights: Callable[[], dict[str, float]]) -> None:
        super().__init__(kit.systems, Monitor(len(kit.scenario.styles), alert_below=-np.inf))
        self._given = weights

    @property
    def weights(self) -> dict[str, float]:
        return self._given()

    def observe(self, feature: int, gain: float, ended: bool = False) -> Alert | None:
        return self.monitor.watch(self.system, feature, gain, ended=False)


@dataclass
class Kit:
    """What the rivals of one batch are made from."""

    scenario: DuelScenario
    model: DuelModel
    told: Floats  # The bot's true mix of styles. Only the oracle may use it.

    @cached_property
    def scripts(self) -> dict[str, DecisionSystem]:
        return {name: partial(_script, n) for n, name in enumerate(self.scenario.script_files)}

    @cached_property
    def systems(self) -> dict[str, DecisionSystem]:
        return self.scripts | {name: _policy(v) for name, v in self.model.policies.items()}

    @cached_property
    def playbook(self) -> Playbook:
        return self.model.playbook(self.scenario)

    def monitor(self) -> Monitor:
        online = self.scenario.online
        return Monitor(
            len(self.scenario.styles),
            online.alert_below,
            online.first_alert_turn,
            online.features_since_alert,
        )


def _tracking(kit: Kit, drift: float, anticipation: Anticipation | None) -> CDMS:
    most = kit.scenario.online.most_profiles
    learned = [_specialist(n, counter.name) for n, counter in enumerate(kit.model.counters)]
    monitor = kit.monitor()
    return TrackingCDMS(kit.systems, monitor, kit.playbook, drift, most, anticipation, learned)


def _improved(kit: Kit) -> CDMS:
    anticipation = Anticipation(len(kit.scenario.actions), _best_reply)
    return _tracking(kit, kit.scenario.online.drift, anticipation)


def _steady(kit: Kit) -> CDMS:
    """Follows styles slowly and sees no sequences, so it can be baited."""
    return _tracking(kit, kit.scenario.online.steady_drift, None)


def _as_published(kit: Kit) -> CDMS:
    online = kit.scenario.online
    update, weights = accumulate(online.fewest_turns), default_weights(kit.scripts)
    manager = ProfileManager(weights, kit.playbook.threshold, update, online.most_profiles)
    return CDMS(kit.scripts, kit.monitor(), manager)


def _oracle(kit: Kit) -> CDMS:
    def weights() -> dict[str, float]:
        return dict(zip(kit.systems, (EVEN + kit.told @ kit.model.rates).tolist(), strict=True))

    return Unadaptive(kit, weights)


def only(system: str, kit: Kit) -> CDMS:
    if system not in kit.systems:
        raise InputError(f"{kit.scenario.name}: {unknown('system', system, kit.systems)}")
    return Unadaptive(kit, lambda: {system: EVEN})


RIVALS: dict[str, Callable[[Kit], CDMS]] = {
    LEARNER: _improved,
    "cdms-steady": _steady,
    "cdms": _as_published,
    GENERALIST: partial(only, GENERALIST),
    "oracle": _oracle,
    **{name: partial(only, name) for name in ("script-1", "script-2", "script-3")},
}
