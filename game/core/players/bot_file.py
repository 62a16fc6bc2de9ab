"""What the boss's and the duel's bot files have in common."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator

from ai.arrays import Floats
from game.core.rules.engine import NONE
from game.storage.schema import (
    Amount,
    Caveat,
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
ANY_DISTANCE = 1000
NEVER_APPLIES = "this rule never applies"


@dataclass(frozen=True)
class Vocabulary:
    """The names that a scenario lets a bot file use."""

    mode: str
    keys: Mapping[str, Sequence[int]]  # An action or a class, and the actions that it stands for.
    statuses: Sequence[str]
    styles: Sequence[str]
    farthest: int = ANY_DISTANCE  # The closest distance is 1.
    out_of_sight: int | None = None  # The distance that a hidden target counts as, if any can hide.
    most_energy: int = 0

    @classmethod
    def of(
        cls, mode: str, classes: Mapping[str, str | None], statuses: Iterable[str], **extras: int
    ) -> Self:
        """`classes` has each action's class, in order. `extras` are more actions, by number."""
        styles = list(dict.fromkeys(filter(None, classes.values())))
        keys = {s: [n for n, own in enumerate(classes.values()) if own == s] for s in styles}
        keys |= {name: [number] for number, name in enumerate(classes)}
        keys |= {name: [number] for name, number in extras.items()}
        return cls(mode, keys, list(statuses), styles)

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
    """Weights that apply while all its conditions hold. Each mode adds conditions of its own."""

    chance: Chance = 1.0
    health_below: Annotated[Chance, Field(gt=0)] | None = None
    distance_at_least: Count = 0
    distance_at_most: Count = ANY_DISTANCE
    mark: Name | None = None

    @model_validator(mode="after")
    def _is_complete(self, info: ValidationInfo) -> Self:
        require_known(("mark",), "status", self.mark, _vocabulary(info).statuses)
        if not any(self.weights.values()):
            raise MisfitError(("weights",), "a rule needs at least one weight above 0")
        return self

    def caveats(self, words: Vocabulary) -> Iterator[Caveat]:
        """The conditions that cannot hold as they were meant to."""
        least, most = self.distance_at_least, self.distance_at_most
        if most < 1:
            yield ("distance_at_most",), f"{NEVER_APPLIES}: the closest distance is 1"
        elif least > words.farthest:
            effect = NEVER_APPLIES
            if words.out_of_sight and least <= words.out_of_sight <= most:
                effect = "this rule applies only while a pillar hides the target"
            yield ("distance_at_least",), f"{effect}: the farthest distance is {words.farthest}"
        elif least > most:
            yield ("distance_at_least",), f"{NEVER_APPLIES}: it is above distance_at_most"

    def numbers(self, words: Vocabulary) -> dict[str, float]:
        """The conditions, as the fields of its record."""
        return {
            "chance": self.chance,
            "health_below": self.health_below or np.inf,
            "distance_at_least": self.distance_at_least,
            "distance_at_most": self.distance_at_most,
            "mark": number_of(self.mark, words.statuses),
        }


class BotFile(File, _Weighted):
    name: Title
    mode: Name
    style: Name | None = None  # What the oracle is told, in place of the weights' mix.
    sequence: Names = Field(default_factory=list, max_length=LONGEST_SEQUENCE)
    when: Sequence[Rule] = ()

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

    def caveats(self, context: Vocabulary) -> Iterator[Caveat]:
        for index, rule in enumerate(self.when):
            for place, cause in rule.caveats(context):
                yield ("when", index, *place), cause


def number_of(name: str | None, names: Sequence[str]) -> int:
    return NONE if name is None else names.index(name)


def _vocabulary(info: ValidationInfo) -> Vocabulary:
    assert isinstance(info.context, Vocabulary)
    return info.context
