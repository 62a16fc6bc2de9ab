"""Tabulates the duel for the solver, by playing a turn of the real rules from every condition."""

import math

import numpy as np

from ai.arrays import Floats, Ints
from ai.compiling import Kernel, jitable
from ai.records import Table, new_table
from game.duel.equilibrium import DISCOUNT, Transitions, condition_shape
from game.duel.rules.structs import NPC, PLAYER, Duel, Fighter, Rules, compile_rules
from game.duel.rules.turn import legal_actions, play_turn
from game.duel.scenario import DuelScenario


def tabulate(scenario: DuelScenario) -> tuple[Transitions, Ints]:
    """The transitions, and a bit for each legal action [distance, condition, the foe's]."""
    shape, places = condition_shape(scenario), len(scenario.distances)
    count, pairs = math.prod(shape), (len(scenario.actions),) * 2
    rules = compile_rules(scenario)
    # No heal is cut short, no fighter falls and nobody tires or is armed.
    rules[0].healths[:], rules[0].fatigue, rules[0].weapon_bonus = 2**40, 0, 0
    for status, timers in zip(rules[0].statuses, shape[1:], strict=False):
        # A status that is shortened drains about as much in all.
        worth = (1 - DISCOUNT**status.turns) / (1 - DISCOUNT ** (timers - 1))
        status.drain, status.turns = round(status.drain * worth), timers - 1
    digits = np.indices(shape).reshape(len(shape), count).T.copy()
    distances = np.zeros((places, *pairs), dtype=np.int64)
    after = np.zeros((count, *pairs, len(shape)), dtype=np.int64)
    earnings = np.zeros((places, count, *pairs))
    legal = np.zeros((places, count, count), dtype=np.int64)
    _play_all(rules, new_table(Duel, 1), digits, distances, after, earnings, legal)
    # Only an illegal action leaves the energy below 0.
    conditions = np.ravel_multi_index(tuple(np.moveaxis(after, -1, 0)), shape, mode="clip")
    return Transitions(distances, np.asarray(conditions, dtype=np.int64), earnings), legal


@jitable
def _arrange(rules: Rules, fighter: Fighter, condition: Ints) -> None:
    fighter.health, fighter.energy = rules.healths[PLAYER] // 2, condition[0]
    for status in range(rules.status_count):
        fighter.statuses[status] = condition[1 + status]


@Kernel
def _play_all(
    table: Table[Rules],
    scratch: Table[Duel],
    digits: Ints,
    distances: Ints,
    after: Ints,
    earnings: Floats,
    legal: Ints,
) -> None:
    rules, duel = table[0], scratch[0]
    me, foe = duel.fighters[PLAYER], duel.fighters[NPC]
    for distance, own, other in np.ndindex(legal.shape):
        duel.distance = distance
        _arrange(rules, me, digits[own])
        _arrange(rules, foe, digits[other])
        legal[distance, own, other] = legal_actions(rules, duel, PLAYER)
    for distance, own, action, answer in np.ndindex(earnings.shape):
        duel.distance = distance
        _arrange(rules, me, digits[own])
        _arrange(rules, foe, digits[0])
        play_turn(rules, duel, action, answer)
        distances[distance, action, answer] = duel.distance
        earnings[distance, own, action, answer] = me.last.dealt + me.last.healed - me.last.drained
        after[own, action, answer, 0] = me.energy
        for status in range(rules.status_count):
            after[own, action, answer, 1 + status] = me.statuses[status]
