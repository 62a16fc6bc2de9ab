"""The duel solved as a zero-sum stochastic game: each pair of actions' worth, and how to mix.

A situation is the distance and both fighters' conditions. A condition is a fighter's energy and the
turns left of each status. Health and the turn are no part of it, and the payoff is the discounted
lead in health. The rules are the same for both sides, so one solution serves either seat.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.opponent.forecaster import normalised
from game.duel.env import DuelObservation
from game.duel.scenario import MOST_STATES, DuelScenario
from game.storage.model_file import Arrays, checked

DISCOUNT = 0.95
CHANCE_STEPS = 1000  # A strategy is stored in thousandths.


def condition_shape(scenario: DuelScenario) -> tuple[int, ...]:
    """How many values the energy can take, and then each status's count of turns left.

    Where that would make more than MOST_STATES situations, the longest statuses are shortened. With
    one turn each, there are as many situations as a policy has states, so every valid scenario
    fits.
    """
    shape: list[int] = []
    for longest in range(1, math.isqrt(MOST_STATES)):
        timers = [min(status.turns, longest) + 1 for status in scenario.statuses.values()]
        longer = [scenario.most_energy + 1, *timers]
        if longer == shape or len(scenario.distances) * math.prod(longer) ** 2 > MOST_STATES:
            break
        shape = longer
    return tuple(shape)


class Transitions(NamedTuple):
    """What a turn does to one fighter. Each table ends with [its action, the foe's]."""

    distances: Ints  # [distance]: the next one.
    conditions: Ints  # [condition]: its next one.
    earnings: Floats  # [distance, condition]: what it deals and heals, less what drains it.


class StageGame(NamedTuple):
    """The coming turn of some duels, for one side."""

    payoffs: Floats  # [duel, its action, the foe's]: in health, if both play well from then on.
    strategy: Floats  # [duel, action]: its own equilibrium strategy,
    foe_strategy: Floats  # and the foe's.
    legal: Flags
    foe_legal: Flags


@dataclass(frozen=True)
class Equilibrium:
    shape: tuple[int, ...]  # Of a condition.
    transitions: Transitions
    values: Floats  # [distance, its condition, the foe's]
    strategies: Ints  # The same, and then [action].
    gap: float  # The health that a best reply would gain on one turn, in the mean situation.

    @cached_property
    def payoff_scale(self) -> float:
        """The usual size of one turn's change in the lead. Settings in health are scaled by it."""
        earnings = self.transitions.earnings[:, 0]
        return float((earnings - earnings.swapaxes(1, 2)).std()) or 1.0

    def stage_game(self, observation: DuelObservation, duels: Ints) -> StageGame:
        digits = observation.conditions[duels].transpose(2, 1, 0)
        own, foe = np.ravel_multi_index(tuple(digits), self.shape, mode="clip")
        distance, (distances, conditions, earnings) = observation.distances[duels], self.transitions
        after = self.values[distances[distance], conditions[own], conditions[foe].swapaxes(1, 2)]
        gains = earnings[distance, own] - earnings[distance, foe].swapaxes(1, 2)
        legal, foe_legal = observation.legal[duels], observation.foe_legal[duels]
        # The solution takes both fighters to be hurt, so it may offer a heal that is not legal.
        return StageGame(
            gains + DISCOUNT * after,
            normalised((self.strategies[distance, own, foe] + 1e-9) * legal),
            normalised((self.strategies[distance, foe, own] + 1e-9) * foe_legal),
            legal,
            foe_legal,
        )

    def to_arrays(self) -> Arrays:
        arrays = {
            "distances": self.transitions.distances.astype(np.int8),
            "conditions": self.transitions.conditions.astype(np.int16),
            "earnings": self.transitions.earnings,
            "values": self.values.astype(np.float32),
            "strategies": self.strategies.astype(np.int16),
            "gap": np.array(self.gap),
        }
        return {f"equilibrium.{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, scenario: DuelScenario, arrays: Arrays) -> Self | None:
        """None for a model that was built before the duel was solved."""
        if not any(name.startswith("equilibrium.") for name in arrays):
            return None
        shape, places = condition_shape(scenario), len(scenario.distances)
        count, actions = math.prod(shape), len(scenario.actions)

        def numbers(name: str, size: tuple[int, ...], below: int) -> Ints:
            array = checked(arrays, f"equilibrium.{name}", "i", size)
            if array.min() < 0 or array.max() >= below:
                raise ValueError(f"the equilibrium's {name} are out of range")
            return array

        transitions = Transitions(
            numbers("distances", (places, actions, actions), places),
            numbers("conditions", (count, actions, actions), count),
            checked(arrays, "equilibrium.earnings", "f", (places, count, actions, actions)),
        )
        return cls(
            shape,
            transitions,
            checked(arrays, "equilibrium.values", "f", (places, count, count)),
            numbers("strategies", (places, count, count, actions), CHANCE_STEPS + 1),
            float(checked(arrays, "equilibrium.gap", "f", ())),
        )
