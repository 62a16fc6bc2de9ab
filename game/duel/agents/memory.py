"""What a rival remembers of a player, by name, so that it outlives a change to the scenario."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ai.cdms.agent import CDMS
from ai.cdms.manager import ProfileManager
from ai.cdms.profile import Profile
from ai.cdms.sequences import SequenceModel
from ai.cdms.tracking import TrackingCDMS
from game.duel.scenario import DuelScenario
from game.storage.players import NonNegative, Number, Stored, by_name, in_order

_Trust = Annotated[float, Field(ge=-100, le=100)]


class _Profile(Stored):
    name: str
    features: dict[str, NonNegative]
    weights: dict[str, Number]


class _Context(Stored):
    after: list[str]
    counts: dict[str, NonNegative]


class _Memory(Stored):
    created: Annotated[int, Field(ge=0)] = 0
    profiles: list[_Profile] = Field(default_factory=list)  # The current one last.
    belief: dict[str, NonNegative] = Field(default_factory=dict)
    accuracy: NonNegative = 0.0
    sequences: dict[str, list[_Context]] = Field(default_factory=dict)
    trust: dict[str, _Trust] = Field(default_factory=dict)  # In each learned counter.


def _sequence_models(
    scenario: DuelScenario, rival: CDMS
) -> Iterator[tuple[str, SequenceModel, Sequence[str]]]:
    """Each with its name, and the names of the things that it counts."""
    if not isinstance(rival, TrackingCDMS):
        return
    for name, model in rival.sequences.items():
        yield name, model, scenario.styles
    if rival.anticipation:
        yield "moves", rival.anticipation.model, list(scenario.actions)


def memorise(scenario: DuelScenario, rival: CDMS) -> dict[str, Any]:
    styles = scenario.styles
    memory = _Memory(
        created=rival.manager.created,
        profiles=[
            _Profile(name=p.name, features=by_name(styles, p.features), weights=p.weights)
            for p in rival.manager.profiles
        ],
    )
    if isinstance(rival, TrackingCDMS):
        memory.belief = rival.belief
        memory.trust = {each.name: each.trust for each in rival.specialists}
        memory.accuracy = rival.anticipation.accuracy if rival.anticipation else 0.0
        for name, model, words in _sequence_models(scenario, rival):
            memory.sequences[name] = [
                _Context(after=[words[cue] for cue in context], counts=by_name(words, counts))
                for context, counts in model.counts.items()
            ]
    return memory.model_dump()


def recall(scenario: DuelScenario, rivals: Sequence[CDMS], stored: dict[str, Any]) -> None:
    """Give each of some rivals, all of one kind, the same memory."""
    memory, first = _Memory.model_validate(stored), rivals[0]
    sequences = {
        name: {
            tuple(map(words.index, context.after)): in_order(words, context.counts)
            for context in memory.sequences.get(name, [])
            if set(context.after) <= set(words)
        }
        for name, _, words in _sequence_models(scenario, first)
    }
    for rival in rivals:
        _recall_profiles(scenario, rival.manager, memory)
        for name, model, _ in _sequence_models(scenario, rival):
            model.counts = dict(sequences[name])  # A model replaces a list, and never changes one.
        if isinstance(rival, TrackingCDMS):
            if rival.anticipation:
                rival.anticipation.accuracy = memory.accuracy
            for specialist in rival.specialists:
                specialist.trust = memory.trust.get(specialist.name, specialist.trust)
            rival.restore_belief(memory.belief)


def _recall_profiles(scenario: DuelScenario, manager: ProfileManager, memory: _Memory) -> None:
    manager.created, manager.profiles = memory.created, []
    for saved in memory.profiles[-manager.most_profiles :]:
        features = np.array(in_order(scenario.styles, saved.features))
        weights = {name: saved.weights.get(name, w) for name, w in manager.default_weights.items()}
        if features.any():
            manager.profiles.append(Profile(saved.name, features, weights))
