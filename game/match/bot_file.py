"""What the bot files of both modes have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator

from ai.arrays import Floats
from game.storage.schema import (
    Amount,
    Chance,
    Count,
    File,
    MisfitError,
    Name,
    Names,
    Section,
    Title,
    require_known,
)

MOST_RULES = 10
LONGEST_SEQUENCE = 32


@dataclass(frozen=True)
class Vocabulary:
    """The names that a scenario lets a bot file use."""

    mode: str
    keys: Mapping[str, Sequence[int]]  # An action or a class, and the actions that it stands for.
    statuses: Sequence[str]
    styles: Sequence[str]

    def spread(self, weights: Mapping[str, float], length: int) -> Floats:
        """A weight for each action. A class's weight is split among its actions."""
        spread = np.zeros(length)
        for key, weight in weights.items():
            spread[list(self.keys[key])] += weight / len(self.keys[key])
        return spread


class _Weighted(Section):
    weights: dict[Name, Amount] = Field(default_factory=dict)

    @field_validator("weights")
    @classmethod
    def _actions_exist(cls, weights: dict[str, float], info: ValidationInfo) -> dict[str, float]:
        for key in weights:
            require_known((key,), "action", key, _vocabulary(info).keys)
        return weights


class Rule(_Weighted):
    """Other weights for when every condition given holds. Each mode adds conditions of its own."""

    chance: Chance = 1.0
    health_below: Chance | None = None
    distance_at_least: Count = 0
    distance_at_most: Count = 1000
    mark: Name | None = None

    @model_validator(mode="after")
    def _is_complete(self, info: ValidationInfo) -> Self:
        require_known(("mark",), "status", self.mark, _vocabulary(info).statuses)
        if not any(self.weights.values()):
            raise MisfitError(("weights",), "a rule needs at least one weight above 0")
        return self


class BotFile(File, _Weighted):
    name: Title
    mode: Name
    style: Name | None = None  # What the oracle is told. Without it: the mix of the weights.
    sequence: Names = Field(default_factory=list, max_length=LONGEST_SEQUENCE)

    @model_validator(mode="after")
    def _is_complete(self, info: ValidationInfo) -> Self:
        vocabulary = _vocabulary(info)
        require_known(("style",), "style", self.style, vocabulary.styles)
        for index, key in enumerate(self.sequence):
            require_known(("sequence", index), "action", key, vocabulary.keys)
        if self.weights and self.sequence:
            raise MisfitError(("sequence",), "give `weights` or `sequence`, not both")
        if not self.sequence and not any(self.weights.values()):
            raise MisfitError(("weights",), "give at least one weight above 0, or a `sequence`")
        return self

    @property
    def habits(self) -> Mapping[str, float]:
        """The weights, or how often each step comes in the sequence."""
        return self.weights or {key: self.sequence.count(key) for key in self.sequence}


def _vocabulary(info: ValidationInfo) -> Vocabulary:
    assert isinstance(info.context, Vocabulary)
    return info.context
