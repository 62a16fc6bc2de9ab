"""The ally's model of its partner, which is IMPLANT's POMDP abstract."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from ai.arrays import Ints
from ai.implant.belief import BeliefFilter, style_belief
from ai.implant.tap import TAP
from game.ally.reasons import Reading, Use
from game.core.env import Feedback, Obs


class Partner(BeliefFilter, Generic[Obs]):
    """A TAP of the partner's abilities, and a belief about their style, in a batch of fights."""

    def __init__(self, abilities: Sequence[str], styles: Sequence[str], tap: TAP) -> None:
        self.abilities, self.styles, self.tap = abilities, styles, tap

    def meet(self, fights: Ints) -> None:
        """Called when these fights start."""

    def look(self, observation: Obs) -> None:
        """Called just before the ally chooses."""

    @abstractmethod
    def noticed(self, feedback: Feedback) -> tuple[Ints, Ints]:
        """The ability that the partner used on this turn, or NO_ACTION, and its context."""

    def observe(self, feedback: Feedback) -> None:
        self.record(self.tap, *self.noticed(feedback))

    @abstractmethod
    def memory(self) -> dict[str, Any]:
        """What it knows of the first fight's partner, as JSON values that are keyed by name."""

    @abstractmethod
    def recall(self, stored: dict[str, Any], fights: Ints) -> None: ...

    def readings(self, fights: Ints, use: Use) -> list[Reading]:
        hypotheses = self.hypotheses(self.tap)[fights]
        columns: Any = self.tap.weights[fights], style_belief(hypotheses), hypotheses[:, -1]
        return [
            Reading(
                dict(zip(self.abilities, tap, strict=True)),
                dict(zip(self.styles, belief, strict=True)),
                styleless,
                use,
            )
            for tap, belief, styleless in zip(*(each.tolist() for each in columns), strict=True)
        ]
