"""The `scripted` ally: a fixed list of priorities over the features that the MDP sees.

The list has a few settings. build_model tries them all in simulation and keeps the best, so the
baseline is as good as a script of this shape can be, in any scenario.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from ai.arrays import Flags, Floats, Ints
from game.boss.rules.feature_table import (
    HELPER_ALIVE,
    HERO_CAN_FINISH,
    LOW,
    NEAR,
    NO_HELPER,
    decode,
)
from game.boss.rules.features import NEAR_REACH
from game.boss.scenario import BossScenario
from game.core.rules.engine import NONE

SETTINGS = ("heal_band", "hunts_helpers", "closes_in", "set_up_if_adjacent", "set_up_otherwise")
# The settings of `game.boss.agents.adaptive_script`, each on or off.
HABITS = (
    "heals",
    "hunts",
    "closes_in",
    "walks_to_set_up",
    "ignores_wind_up",
    "shares_target",
    "sweeps",
)


def all_scripts(scenario: BossScenario) -> Ints:
    """[script, setting]: every combination of the SETTINGS."""
    set_ups = [NONE] + [
        index
        for index, ability in enumerate(scenario.abilities.values())
        if ability.status and scenario.statuses[ability.status].finisher
    ]
    return np.array(list(product((0, 1, 2), (0, 1), (0, 1), set_ups, set_ups)))


def follow_script(scenario: BossScenario, scripts: Ints, states: Ints, legal: Flags) -> Ints:
    """The action in each fight, for one script or for one script a fight."""
    actions, able = np.full(len(states), NONE), legal.any(axis=1)
    own = scripts[able] if scripts.ndim == 2 else scripts
    ranks = _ranks(scenario, own, states[able])
    actions[able] = np.where(legal[able], ranks, -1).argmax(axis=1)
    return actions


def rank_by(priorities: Sequence[Flags], damage: int) -> Floats:
    """An ability's rank in each fight. An earlier priority is higher, and damage settles ties."""
    rank: Floats = np.select(priorities, range(len(priorities), 0, -1)) + damage / (damage + 1)
    return rank


def _ranks(scenario: BossScenario, scripts: Ints, states: Ints) -> Floats:
    heal_band, hunts, closes_in, if_adjacent, otherwise = scripts.T
    seen = decode(scenario, states)
    set_up = np.where(seen["player_adjacent"], if_adjacent, otherwise)
    weakest = np.minimum(seen["ally_health"], seen["player_health"])
    is_safe = (seen["wind_up_next"] == 0) & (seen["ally_health"] > LOW)
    ranks = np.zeros((len(states), len(scenario.abilities)))
    for index, ability in enumerate(scenario.abilities.values()):
        reaches = ability.aim in ("self", "friend") or ability.range > NEAR_REACH
        in_range = reaches | (seen["distance"] <= (ability.range > 1))
        finishes = np.zeros(len(states), dtype=bool)
        for name, status in scenario.statuses.items():
            if status.finisher and status.finisher.style == ability.style:
                finishes |= seen[f"status.{name}"] & HERO_CAN_FINISH > 0
        priorities = [
            (ability.dash > 0) & (seen["threatened"] > 0),
            finishes & in_range,
            (ability.heal > 0) & (weakest <= heal_band),
            (ability.area > 0) & (hunts > 0) & (seen["helpers"] != NO_HELPER),
            ability.retarget & (hunts > 0) & (seen["helpers"] == HELPER_ALIVE),
            (set_up == index) & in_range & is_safe,
            (ability.damage > 0) & (in_range | (closes_in > 0) & (seen["distance"] == NEAR)),
        ]
        ranks[:, index] = rank_by(priorities, ability.damage)
    return ranks
