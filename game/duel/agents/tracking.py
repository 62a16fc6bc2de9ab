"""The improved rival: an `ai.cdms.tracking.TrackingCDMS` for each duel of a batch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ai.cdms.anticipation import Anticipation
from ai.cdms.monitor import Alert
from ai.cdms.sequences import SequenceModel
from ai.cdms.specialist import Specialist
from ai.cdms.tracking import TrackingCDMS
from game.core.agent import Memory
from game.duel.agents.memory import RivalMemory, recall_sequences, sequences_memory
from game.duel.agents.published import CompositeRival, new_monitor
from game.duel.agents.systems import DecisionSystems, Setup, World
from game.duel.records import turns


class TrackingRival(CompositeRival[TrackingCDMS]):
    def __init__(self, setup: Setup, steady: bool = False) -> None:
        """A `steady` one follows styles slowly and sees no sequences, so it can be baited."""
        self._is_steady, self._counters = steady, setup.model.counters
        super().__init__(setup, DecisionSystems(setup, self._counters))

    def memory(self) -> Memory:
        cdms, profiles = self._each[0], super().memory()
        player = profiles.player | {"belief": cdms.belief}
        if cdms.anticipation:
            models = self._sequence_models(cdms)
            player["sequences"] = {name: sequences_memory(m, words) for name, m, words in models}
            player["accuracy"] = cdms.anticipation.accuracy
        trust = {each.name: each.trust for each in cdms.specialists}
        return Memory(player, profiles.own | {"trust": trust})

    def _new(self) -> TrackingCDMS:
        online, moves = self._scenario.online, len(self._scenario.actions)
        return TrackingCDMS(
            self._systems.all,
            new_monitor(self._scenario),
            self._playbook,
            online.steady_drift if self._is_steady else online.drift,
            online.most_profiles,
            None if self._is_steady else Anticipation(moves, _best_reply),
            [_specialist(number, counter.name) for number, counter in enumerate(self._counters)],
        )

    def _tell(
        self, cdms: TrackingCDMS, own: int, theirs: int, gain: float, ended: bool
    ) -> Alert | None:
        return cdms.observe(self._classes[theirs], gain, ended, self._classes[own], theirs)

    def _recall(self, cdms: TrackingCDMS, known: RivalMemory) -> None:
        super()._recall(cdms, known)
        for name, model, words in self._sequence_models(cdms):
            recall_sequences(model, words, known.sequences.get(name, {}))
        if cdms.anticipation:
            cdms.anticipation.accuracy = known.accuracy
        for specialist in cdms.specialists:
            specialist.trust = known.trust.get(specialist.name, specialist.trust)
        cdms.restore_belief(known.belief)

    def _reasons(self, cdms: TrackingCDMS, alert: turns.Alert | None) -> turns.Reasons:
        reasons = super()._reasons(cdms, alert)
        fits = {each.name: each.confidence for each in cdms.specialists}
        reading = replace(reasons.reading, belief=cdms.belief, counters=fits)
        expected = self._scenario.styles[int(cdms.expected.argmax())]
        return replace(reasons, reading=reading, expected=expected)

    def _sequence_models(
        self, cdms: TrackingCDMS
    ) -> Iterator[tuple[str, SequenceModel, Sequence[str]]]:
        """Each with its name, and the names of the things that it counts."""
        for name, model in cdms.sequences.items():
            yield name, model, self._scenario.styles
        if cdms.anticipation:
            yield "moves", cdms.anticipation.model, list(self._scenario.actions)


def _specialist(number: int, name: str) -> Specialist:
    return Specialist(
        name, lambda world: world.advice[number].action, lambda world: world.advice[number].forecast
    )


def _best_reply(world: World, chances: list[float]) -> int:
    return int(np.where(world.legal, world.gains() @ chances, -np.inf).argmax())
