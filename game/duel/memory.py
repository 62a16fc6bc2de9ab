"""What a rival remembers of a player, by name, so that it outlives a change to the scenario."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ai.cdms.agent import CDMS
from ai.cdms.profile import Profile
from ai.cdms.sequences import SequenceModel
from ai.cdms.tracking import TrackingCDMS
from game.duel.scenario import DuelScenario
from game.storage.players import Number, Stored, Tally, by_name, in_order


class _Profile(Stored):
    name: str
    features: dict[str, Tally]
    weights: dict[str, Number]


class _Context(Stored):
    after: list[str]
    counts: dict[str, Tally]


class _Memory(Stored):
    created: Annotated[int, Field(ge=0)] = 0
    profiles: list[_Profile] = Field(default_factory=list)  # The current one last.
    belief: dict[str, Tally] = Field(default_factory=dict)
    accuracy: Tally = 0.0
    sequences: dict[str, list[_Context]] = Field(default_factory=dict)


def _sequence_models(
    scenario: DuelScenario, rival: TrackingCDMS
) -> Iterator[tuple[str, SequenceModel, Sequence[str]]]:
    """Each with its name, and the names of the things that it counts."""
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
        memory.accuracy = rival.anticipation.accuracy if rival.anticipation else 0.0
        for name, model, words in _sequence_models(scenario, rival):
            memory.sequences[name] = [
                _Context(after=[words[cue] for cue in context], counts=by_name(words, counts))
                for context, counts in model.counts.items()
            ]
    return memory.model_dump()


def recall(scenario: DuelScenario, rival: CDMS, stored: dict[str, Any]) -> None:
    memory, styles, manager = _Memory.model_validate(stored), scenario.styles, rival.manager
    manager.created, manager.profiles = memory.created, []
    for saved in memory.profiles[-manager.most_profiles :]:
        features = np.array(in_order(styles, saved.features))
        weights = {name: saved.weights.get(name, w) for name, w in manager.default_weights.items()}
        if features.any():
            manager.profiles.append(Profile(saved.name, features, weights))
    if isinstance(rival, TrackingCDMS):
        if rival.anticipation:
            rival.anticipation.accuracy = memory.accuracy
        for name, model, words in _sequence_models(scenario, rival):
            model.counts = {
                tuple(map(words.index, context.after)): in_order(words, context.counts)
                for context in memory.sequences.get(name, [])
                if set(context.after) <= set(words)
            }
        rival.restore_belief(memory.belief)
