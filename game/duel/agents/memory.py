"""What a rival remembers of a player, by name, so that it outlives a change to the scenario."""

from dataclasses import replace
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from ai.cdms.manager import ProfileManager
from ai.cdms.profile import Profile, cosine
from game.core.agent import Memory, by_name, in_order
from game.duel.scenario import DuelScenario
from game.storage.json_text import NonNegative, Number, Stored

RATES = {"lately": 0.55, "long": 0.97}  # Decay per visit, of a context's counts.

_Counts = dict[str, NonNegative]


class RivalMemory(Stored):
    # Of the player.
    created: Annotated[int, Field(ge=0, le=10**12)] = 0
    profiles: dict[str, _Counts] = Field(default_factory=dict)  # The current one last.
    habits: dict[str, dict[str, _Counts]] = Field(default_factory=dict)  # By context and rate.
    scores: dict[str, Number] = Field(default_factory=dict)  # Of each expert of the forecast.
    # The open rival's: a fading count of each class, and her profiles, the latest last.
    classes: _Counts = Field(default_factory=dict)
    patterns: dict[str, str] = Field(default_factory=dict)  # "melee melee": what came next.
    # Of its own choices.
    weights: dict[str, dict[str, Number]] = Field(default_factory=dict)  # By profile and system.
    trust: dict[str, Annotated[float, Field(ge=-100, le=100)]] = Field(default_factory=dict)
    earned: Number = 0.0  # What exploiting its forecasts has lately earned.

    @classmethod
    def of(cls, memory: Memory) -> Self:
        return cls.model_validate(memory.player | memory.own)


def classes_seen(memory: Memory) -> dict[str, float]:
    """How much of each class the rival has seen: the open rival's count, or the last profile's."""
    known = RivalMemory.of(memory)
    return known.classes or next(reversed(known.profiles.values()), {})


def read_memory(memory: Memory) -> Memory:
    """Version 0.1 kept `sequences` in place of `habits`: counts by the moves that came before."""
    RivalMemory.of(memory)
    player = dict(memory.player)
    sequences = RivalMemory(habits=player.pop("sequences", {})).habits
    if (old := sequences.get("moves")) and not player.get("habits"):
        player["habits"] = {
            f"last {len(moves.split())}: {moves}": dict.fromkeys(RATES, counts)
            for moves, counts in old.items()
        }
    return replace(memory, player=player)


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
