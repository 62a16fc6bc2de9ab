"""The features by which a fighter sees a duel: a policy's state, and an observation's vector."""

from collections.abc import Sequence

from ai.compiling import jitable
from game.core.env import Vectors
from game.duel.rules.structs import SIDES, Duel, Rules
from game.duel.rules.turn import HABIT_DECAY
from game.duel.scenario import DuelScenario

_SIDES = ("me", "foe")


class Places:
    """The place value of each digit of the state."""

    distance: int
    energy: int
    statuses: int
    foe_energy: int


class Offsets:
    """Where each group of the vector's features starts."""

    turn: int
    fatigue: int
    distance: int
    health: int
    energy: int
    status: int
    last_action: int
    habit: int


@jitable
def state(rules: Rules, place: Places, duel: Duel, side: int) -> int:
    me, foe, statuses = duel.fighters[side], duel.fighters[1 - side], 0
    for status in range(rules.status_count):
        statuses = 4 * statuses + 2 * int(me.statuses[status] > 0) + int(foe.statuses[status] > 0)
    return (
        place.distance * duel.distance
        + place.energy * me.energy
        + place.statuses * statuses
        + place.foe_energy * foe.energy
    )


@jitable
def write_vector(rules: Rules, at: Offsets, duel: Duel, side: int, out: Vectors) -> None:
    """`out` starts as zeros. Every number is from 0 to 1."""
    out[at.turn] = (duel.turn - 1) / rules.turn_limit
    out[at.fatigue] = duel.turn >= rules.fatigue_from
    out[at.distance + duel.distance] = 1
    for whose in SIDES:
        fighter, place = duel.fighters[whose], int(whose != side)
        out[at.health + place] = fighter.health / rules.healths[whose]
        out[at.energy + place] = fighter.energy / max(1, rules.most_energy)
        for status in range(rules.status_count):
            left = fighter.statuses[status] / rules.statuses[status].turns
            out[at.status + place * rules.status_count + status] = left
        if duel.turn > 1:
            out[at.last_action + place * rules.action_count + fighter.last.action] = 1
        for style in range(rules.style_count):
            share = fighter.habits[style] * (1 - HABIT_DECAY)
            out[at.habit + place * rules.style_count + style] = share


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
