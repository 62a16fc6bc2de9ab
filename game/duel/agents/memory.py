"""What a rival remembers of a player, by name, so that it outlives a change to the scenario."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from ai.cdms.manager import ProfileManager
from ai.cdms.profile import Profile, cosine
from ai.cdms.sequences import SequenceModel
from game.core.agent import Memory, by_name, in_order
from game.duel.scenario import DuelScenario
from game.storage.json_text import NonNegative, Number, Stored

_Counts = dict[str, NonNegative]


class RivalMemory(Stored):
    # Of the player.
    created: Annotated[int, Field(ge=0, le=10**12)] = 0
    profiles: dict[str, _Counts] = Field(default_factory=dict)  # The current one last.
    belief: _Counts = Field(default_factory=dict)
    accuracy: NonNegative = 0.0
    # By model, then by context: the names of what came before, with spaces between.
    sequences: dict[str, dict[str, _Counts]] = Field(default_factory=dict)
    # Of its own choices.
    weights: dict[str, dict[str, Number]] = Field(default_factory=dict)  # By profile and system.
    trust: dict[str, Annotated[float, Field(ge=-100, le=100)]] = Field(default_factory=dict)

    @classmethod
    def of(cls, memory: Memory) -> Self:
        return cls.model_validate(memory.player | memory.own)


def profiles_memory(scenario: DuelScenario, manager: ProfileManager) -> Memory:
    features = {each.name: by_name(scenario.styles, each.features) for each in manager.profiles}
    weights = {each.name: dict(each.weights) for each in manager.profiles}
    return Memory({"created": manager.created, "profiles": features}, {"weights": weights})


def recall_profiles(scenario: DuelScenario, manager: ProfileManager, known: RivalMemory) -> None:
    """A profile that another rival made starts with the weights of a new one."""
    profiles = []
    for name, counts in known.profiles.items():
        if (features := np.array(in_order(scenario.styles, counts))).any():
            similarities = [cosine(features, each.features) for each in manager.templates]
            usual = manager.default_weights
            if similarities:
                usual = manager.templates[int(np.argmax(similarities))].weights
            own = known.weights.get(name, {})
            profiles.append(Profile(name, features, {s: own.get(s, w) for s, w in usual.items()}))
    manager.created, manager.profiles = known.created, profiles[-manager.most_profiles :]


def sequences_memory(model: SequenceModel, words: Sequence[str]) -> dict[str, _Counts]:
    return {
        " ".join(words[cue] for cue in context): by_name(words, counts)
        for context, counts in model.counts.items()
    }


def recall_sequences(
    model: SequenceModel, words: Sequence[str], known: Mapping[str, _Counts]
) -> None:
    numbers = {word: number for number, word in enumerate(words)}
    model.counts = {
        tuple(numbers[word] for word in context.split()): in_order(words, counts)
        for context, counts in known.items()
        if all(word in numbers for word in context.split())
    }
