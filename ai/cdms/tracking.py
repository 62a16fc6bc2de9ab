"""A CDMS that also follows the player turn by turn.

The paper's Monitor is slow after a change of style, since a banked lead hides the losses. This
one keeps a Bayesian belief over hypotheses about the player's next feature: each stock profile,
each profile of this player, "more of the same", "they repeat a sequence" and "they react to me".
The system in use is the one with the highest weight on average over that belief.

Weights here all mean the same: 1000 plus the expected performance per turn.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ai.arrays import Floats
from ai.cdms.agent import CDMS, DecisionSystem
from ai.cdms.anticipation import REPLY, Anticipation
from ai.cdms.manager import ProfileManager
from ai.cdms.monitor import Alert, Monitor, Spell
from ai.cdms.profile import Profile
from ai.cdms.sequences import LOOP_LENGTHS, SequenceModel
from ai.cdms.specialist import Specialist, in_charge

EVEN = 1000.0  # The weight of a system that neither gains nor loses.
STREAK, REPEATS, REACTS = "streak", "repeats", "reacts"

_TRUSTED_TURNS = 150  # How many turns of evidence it takes to move a weight halfway.
_LEAST_CHANCE = 0.02  # No hypothesis rules a feature out altogether.


@dataclass(frozen=True)
class Playbook:
    """What was measured offline."""

    stock: Sequence[Profile]
    payoffs: Floats  # [feature, system]: performance per turn against a player who shows only it.
    threshold: float


def _toward_performance(weight: float, spell: Spell) -> float:
    earned = EVEN * spell.turns + spell.performance
    return (weight * _TRUSTED_TURNS + earned) / (_TRUSTED_TURNS + spell.turns)


def _sequence_models(features: int) -> dict[str, SequenceModel]:
    return {
        STREAK: SequenceModel(features, (0,), keep=0.65, caution=0.3),
        REPEATS: SequenceModel(features, LOOP_LENGTHS),
        REACTS: SequenceModel(features, (1, 2, 3)),
    }


class TrackingCDMS(CDMS):
    def __init__(
        self,
        systems: Mapping[str, DecisionSystem],
        monitor: Monitor,
        playbook: Playbook,
        drift: float = 0.1,
        most_profiles: int = 12,
        anticipation: Anticipation | None = None,
        specialists: Sequence[Specialist] = (),
    ) -> None:
        """`drift` is the chance, each turn, that the player takes up any hypothesis afresh.

        With no `anticipation` it follows styles alone, and reads no sequences. `specialists` come
        oldest first, and a trusted one overrules every other system.
        """
        manager = ProfileManager(
            dict.fromkeys(systems, EVEN),
            playbook.threshold,
            _toward_performance,
            most_profiles,
            templates=playbook.stock,
        )
        super().__init__(systems, monitor, manager)
        self.playbook, self.drift, self.anticipation = playbook, drift, anticipation
        self.sequences = _sequence_models(monitor.feature_count) if anticipation else {}
        self.specialists = specialists
        self._forecasts: dict[str, Floats] = {}
        self._names: list[str] = []
        self._belief: Floats = np.zeros(0)
        self.restore_belief({})

    @property
    def belief(self) -> dict[str, float]:
        return dict(zip(self._names, self._belief.tolist(), strict=True))

    @property
    def expected(self) -> Floats:
        """The chance of each feature on the coming turn. A specialist's is known after `act`."""
        if (specialist := self.specialist) and self._forecasts:
            return self._forecasts[specialist.name]
        return self._belief @ self._predictions

    @property
    def weights(self) -> dict[str, float]:
        return self._weights

    @property
    def specialist(self) -> Specialist | None:
        return in_charge(self.specialists) if self.specialists else None

    @property
    def system(self) -> str:
        if specialist := self.specialist:
            return specialist.name
        return REPLY if self.anticipation and self.anticipation.is_sure else super().system

    def act(self, world: Any) -> Any:
        self._forecasts = {each.name: each.forecast(world) for each in self.specialists}
        if specialist := self.specialist:
            return specialist.act(world)
        if self.anticipation and self.anticipation.is_sure:
            return self.anticipation.act(world)
        return super().act(world)

    def begin(self) -> None:
        super().begin()
        if self.anticipation:
            self.anticipation.model.history = ()
        for model in self.sequences.values():
            model.history = ()
        self._look_ahead()

    def observe(
        self, feature: int, gain: float, ended: bool = False, own_feature: int = 0, move: int = 0
    ) -> Alert | None:
        """`own_feature` is that of the NPC's action, and `move` the player's exact one."""
        alert = super().observe(feature, gain, ended)
        if forecasts := self._forecasts:
            usual, self._forecasts = float(self._belief @ self._predictions[:, feature]), {}
            for specialist in self.specialists:
                specialist.weigh(forecasts[specialist.name][feature], usual)
        if self.anticipation:
            self.anticipation.learn(move)
        posterior = self._belief * (self._predictions[:, feature] + _LEAST_CHANCE)
        self._belief = (1 - self.drift) * posterior / posterior.sum() + self.drift * self._prior
        for name, model in self.sequences.items():
            model.learn(feature, cue=own_feature if name == REACTS else feature)
        if alert:
            self.restore_belief(self.belief)
        else:
            self._look_ahead()
        return alert

    def restore_belief(self, belief: Mapping[str, float]) -> None:
        """Take up a belief by hypothesis name, after the profiles have changed or been loaded."""
        profiles = [*self.playbook.stock, *self.manager.profiles]
        self._names = [*self.sequences, *(profile.name for profile in profiles)]
        room = len(self.sequences)
        self._predictions = np.zeros((len(self._names), self.monitor.feature_count))
        self._predictions[room:] = [p.features / p.features.sum() for p in profiles]
        # A stock style that is hardly a style, having no main feature, gets little of the prior.
        prior = np.ones(len(self._names))
        peaks = self._predictions[room : room + len(self.playbook.stock)].max(axis=1)
        prior[room : room + len(peaks)] = np.minimum(1, 2 * peaks) ** 4
        self._prior = prior / prior.sum()
        given = [belief.get(name, 0.0) for name in self._names]
        chances = np.maximum(given, (self.drift + 1e-9) * self._prior)
        self._belief = chances / chances.sum()
        self._system_weights = np.zeros((len(self._names), len(self.systems)))
        self._system_weights[room:] = [[p.weights[name] for name in self.systems] for p in profiles]
        self._look_ahead()

    def _look_ahead(self) -> None:
        for row, model in enumerate(self.sequences.values()):
            self._predictions[row] = model.predict()
            self._system_weights[row] = EVEN + self._predictions[row] @ self.playbook.payoffs
        self._weights = dict(
            zip(self.systems, (self._belief @ self._system_weights).tolist(), strict=True)
        )
