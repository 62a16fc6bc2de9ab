"""The records that the duel's rules work on: RULES, which never changes in play, and DUEL."""

import numpy as np

from ai.arrays import Records, struct
from game.core.bot_file import number_of
from game.core.engine import DICE, copy_numbers
from game.duel.scenario import MOST_ACTIONS, MOST_DISTANCES, MOST_STATUSES, DuelScenario

PLAYER, NPC = 0, 1
SIDES = (PLAYER, NPC)

_ACTION = struct(
    style=int,
    energy=int,
    is_attack=int,
    damage=(int, MOST_DISTANCES),
    beats=int,  # A bit for each class.
    counter=int,
    move=int,
    heal=int,
    inflicts=int,
    grants=int,
    cures=int,
)
_STATUS = struct(turns=int, drain=int, boost=float)
RULES = struct(
    action_count=int,
    status_count=int,
    style_count=int,
    distance_count=int,
    health=int,
    start_energy=int,
    most_energy=int,
    start_distance=int,
    fatigue_from=int,
    fatigue=int,
    turn_limit=int,
    actions=(_ACTION, MOST_ACTIONS),
    statuses=(_STATUS, MOST_STATUSES),
)

# What a fighter did on the last turn, and what came of it.
_DEED = struct(action=int, stopped=int, dealt=int, healed=int, drained=int)
_FIGHTER = struct(
    health=int,
    energy=int,
    statuses=(int, MOST_STATUSES),  # Turns left.
    habits=(float, MOST_ACTIONS),  # A fading count of the classes used, for bots to react to.
    deed=_DEED,
    dice=DICE,  # For the bot or the scripts on this side. The rules themselves have no luck.
)
DUEL = struct(turn=int, over=int, distance=int, fighters=(_FIGHTER, len(SIDES)))


def compile_rules(scenario: DuelScenario) -> Records:
    """The scenario as an array of one RULES record."""
    table = np.zeros(1, RULES)
    rules, statuses = table[0], list(scenario.statuses)
    copy_numbers(scenario, rules)
    rules.action_count, rules.status_count = len(scenario.actions), len(statuses)
    rules.style_count, rules.distance_count = len(scenario.styles), len(scenario.distances)
    rules.start_distance = scenario.distances.index(scenario.start_distance)
    for record, status in zip(rules.statuses, scenario.statuses.values(), strict=False):
        copy_numbers(status, record)
    for record, action in zip(rules.actions, scenario.actions.values(), strict=False):
        copy_numbers(action, record)
        record.style, record.is_attack = scenario.styles.index(action.style), bool(action.damage)
        record.damage[: rules.distance_count] = action.damage or 0
        record.beats = sum(1 << scenario.styles.index(style) for style in set(action.beats))
        for effect in ("inflicts", "grants", "cures"):
            record[effect] = number_of(getattr(action, effect), statuses)
    return table
