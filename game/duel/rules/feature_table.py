"""The features by which a fighter sees a duel. They follow from the scenario, in this order.

`game.duel.rules.features` measures them.
"""

from collections.abc import Sequence

from game.duel.scenario import DuelScenario

_SIDES = ("me", "foe")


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
