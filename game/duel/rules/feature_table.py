"""The features by which a fighter sees a duel. They follow from the scenario, in this order.

`game.duel.rules.features` measures them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.duel.scenario import DuelScenario

_SIDES = ("me", "foe")


def state_features(scenario: DuelScenario) -> dict[str, int]:
    """The digits of a learned policy's state, each with its radix."""
    energies = scenario.most_energy + 1
    return {
        "distance": len(scenario.distances),
        "energy": energies,
        "statuses": 4 ** len(scenario.statuses),  # For each in turn: its own, then the foe's.
        "foe_energy": energies,
    }


def vector_features(scenario: DuelScenario) -> dict[str, Sequence[str]]:
    """The groups of an observation's vector, each with a label for each of its numbers."""
    return {
        "turn": ("",),
        "fatigue": ("",),
        "distance": scenario.distances,
        "health": _SIDES,
        "energy": _SIDES,
        "status": [f"{side}.{name}" for side in _SIDES for name in scenario.statuses],
        "last_action": [f"{side}.{name}" for side in _SIDES for name in scenario.actions],
        "habit": [f"{side}.{name}" for side in _SIDES for name in scenario.styles],
    }
