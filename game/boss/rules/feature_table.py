"""The features by which a hero sees a fight. They follow from the scenario, in this order.

`game.boss.rules.features` measures them. Their names are from the ally's side, so for whoever is
in the player's seat "ally" is itself and "player" the other hero.
"""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Flags, Ints
from game.boss.scenario import BossScenario
from game.core.rules.features import place_values

# The values of some of the state's digits.
ADJACENT, NEAR, FAR = range(3)  # `distance`
NO_HELPER, HELPER_ALIVE, TARGETING_HELPER = range(3)  # `helpers`
DOWN, LOW, HURT, HEALTHY = range(4)  # `ally_health` and `player_health`
PARTNER_CAN_FINISH, HERO_CAN_FINISH = 1, 2  # The bits of a set-up's `status`.

# Each level of a value table's fallback keeps the features before one of these.
_LEVELS_END_AT = ("ally_health", "cooling", "player_adjacent")
_LONE = ("",)  # The labels of a group that is a single number.


def vector_features(scenario: BossScenario) -> dict[str, Sequence[str]]:
    """The groups of an observation's vector, each with a label for each of its numbers."""
    helpers = (f"helper{number + 1}" for number in range(len(scenario.helpers)))
    units, statuses = ("me", "partner", "boss", *helpers), list(scenario.statuses)
    abilities = list(scenario.abilities)
    return {
        "turn": _LONE,
        "fury": _LONE,
        "wind_up_next": _LONE,
        "hunted": _LONE,
        "phase": [str(number + 1) for number in range(len(scenario.boss.phases))],
        "warning": list(scenario.boss.attacks),
        "threatened": units[:2],
        "safe_step": ("north", "east", "south", "west"),
        "health": units,
        "column": units,
        "row": units,
        "distance": units[1:],
        "my_target": units[2:],
        "partner_target": units[2:],
        "status": [f"{unit}.{status}" for unit in units for status in statuses],
        "can_finish": statuses,
        "partner_can_finish": statuses,
        "cooldown": abilities,
        "in_range": abilities,
        "partner_habit": abilities,
        "announced": abilities,
        "on_hazard": units[:2] if scenario.has_hazards else (),
        "shield": units[:3] if scenario.most_shield else (),
    }


def decode(scenario: BossScenario, states: Ints) -> dict[str, Ints]:
    """Each digit of these states, by the name of its feature."""
    places = place_values(radices := scenario.state_features)
    return {name: states // places[name] % radix for name, radix in radices.items()}


def grains(scenario: BossScenario) -> list[int]:
    """The divisors that turn a state into each of its coarser states."""
    places = place_values(radices := scenario.state_features)
    return [places[name] * radices[name] for name in _LEVELS_END_AT]


def contexts(scenario: BossScenario) -> list[tuple[str | None, str | None]]:
    """The TAP's contexts in order, each a pair of classes or None.

    The first is the class that a mark invites the partner to use, and the second one that they
    cannot use now.
    """
    classes = (None, *scenario.styles)
    return [(invited, unavailable) for invited in classes for unavailable in classes]


def context_count(scenario: BossScenario) -> int:
    return len(contexts(scenario))


def invitations(scenario: BossScenario) -> Flags:
    """[context, ability]: whether a showing mark asks for that ability's class."""
    styles = [ability.style for ability in scenario.abilities.values()]
    return np.array(
        [[bool(s and s == invited) for s in styles] for invited, _ in contexts(scenario)]
    )
