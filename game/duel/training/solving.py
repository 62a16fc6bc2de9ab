"""Solves the duel by Shapley's iteration, with regret matching+ for each situation's matrix game.

A situation seen from the other side has the opposite value, so only half of them are solved.
"""

from typing import NamedTuple

import numpy as np

from ai.arrays import Floats, Ints
from ai.compiling import Kernel, jitable
from game.core.jobs.progress import Progress
from game.duel.equilibrium import CHANCE_STEPS, DISCOUNT, Equilibrium, condition_shape
from game.duel.scenario import DuelScenario
from game.duel.training.situations import tabulate

# The rounds of regret matching in each sweep. Regrets carry over, so a few are enough at first.
_ROUNDS = (*[8] * 24, 30, 200)


def solve_duel(scenario: DuelScenario, progress: Progress) -> Equilibrium:
    transitions, legal = tabulate(scenario)
    values, gaps = np.zeros((2, *legal.shape))
    regrets, strategies = np.zeros((2, *legal.shape, len(scenario.actions)))
    workspace = _workspace(len(scenario.actions))
    for rounds in _ROUNDS:
        progress.check()
        _sweep(*transitions, legal, values, regrets, strategies, gaps, rounds, workspace)
    return Equilibrium(
        condition_shape(scenario),
        transitions,
        values.astype(np.float32).astype(np.float64),  # As they are stored.
        (CHANCE_STEPS * strategies).round().astype(np.int64),
        float(gaps.mean()),
    )


class _Workspace(NamedTuple):
    """The arrays in which a sweep solves each matrix. Making them in it is slow to compile."""

    actions: Ints  # [side, n]: the legal ones.
    counts: Ints  # [side]: how many those are.
    payoffs: Floats  # [side, the other's n, its own n]
    scratch: Floats
    regrets: Floats  # [side, n]
    means: Floats  # [side, n]: the average strategies.


def _workspace(size: int) -> _Workspace:
    return _Workspace(
        actions=np.zeros((2, size), dtype=np.int64),
        counts=np.zeros(2, dtype=np.int64),
        payoffs=np.zeros((2, size, size)),
        scratch=np.zeros((3, size)),
        regrets=np.zeros((2, size)),
        means=np.zeros((2, size)),
    )


@jitable
def _list_bits(bits: int, numbers: Ints) -> int:
    """Writes the number of each bit that is set, and returns how many there are."""
    count = 0
    for number in range(len(numbers)):
        if bits >> number & 1:
            numbers[count] = number
            count += 1
    return count


@jitable
def _evaluate(payoffs: Floats, others: Floats, count: int, worths: Floats) -> None:
    """What each action is worth against a mix of `count` others. `payoffs` is [other, action]."""
    for action in range(len(worths)):
        worths[action] = 0.0
    for other in range(count):
        if others[other] > 0:
            for action in range(len(worths)):
                worths[action] += others[other] * payoffs[other, action]


@jitable
def _greatest(worths: Floats, count: int) -> float:
    greatest = worths[0]
    for action in range(count):
        greatest = max(greatest, worths[action])
    return float(greatest)


@jitable
def _match_regrets(worths: Floats, count: int, regrets: Floats, mix: Floats) -> None:
    """One player's step of regret matching+."""
    expected, total = 0.0, 0.0
    for action in range(count):
        expected += worths[action] * mix[action]
    for action in range(count):
        regrets[action] = max(0.0, regrets[action] + worths[action] - expected)
        total += regrets[action]
    for action in range(count if total > 0 else 0):
        mix[action] = regrets[action] / total


@jitable
def _solve_matrix(
    payoffs: Floats, counts: Ints, regrets: Floats, rounds: int, means: Floats, scratch: Floats
) -> tuple[float, float]:
    """Writes both sides' strategies in `means`, and returns bounds on the first side's value.

    Every array leads with the side. `payoffs` goes on with [the other's action, its own].
    """
    mixes, worths = scratch[:2], scratch[2]
    for side in range(2):
        total = 0.0
        for action in range(counts[side]):
            total += regrets[side, action] + 1e-9
        for action in range(counts[side]):
            mixes[side, action], means[side, action] = (regrets[side, action] + 1e-9) / total, 0.0
    for number in range(1, rounds + 1):
        weight = 2 * number / (rounds * (rounds + 1))  # Later rounds count for more.
        for side in range(2):
            _evaluate(payoffs[side], mixes[1 - side], counts[1 - side], worths)
            _match_regrets(worths, counts[side], regrets[side], mixes[side])
            for action in range(counts[side]):
                means[side, action] += weight * mixes[side, action]
    _evaluate(payoffs[0], means[1], counts[1], worths)
    most = _greatest(worths, counts[0])
    _evaluate(payoffs[1], means[0], counts[0], worths)
    return -_greatest(worths, counts[1]), most


@Kernel
def _sweep(
    distances: Ints,
    conditions: Ints,
    earnings: Floats,
    legal: Ints,
    values: Floats,
    regrets: Floats,
    strategies: Floats,
    gaps: Floats,
    rounds: int,
    workspace: _Workspace,
) -> None:
    actions, counts, payoffs, scratch, held, means = workspace
    for distance, own, foe in np.ndindex(legal.shape):
        if own > foe:
            continue
        places = (distance, own, foe), (distance, foe, own)
        for side in range(2):
            counts[side] = _list_bits(int(legal[places[side]]), actions[side])
            for number in range(counts[side]):
                held[side, number] = regrets[places[side]][number]
        for row in range(counts[0]):
            for column in range(counts[1]):
                a, b = actions[0, row], actions[1, column]
                after = values[
                    distances[distance, a, b], conditions[own, a, b], conditions[foe, b, a]
                ]
                gain = earnings[distance, own, a, b] - earnings[distance, foe, b, a]
                payoffs[0, column, row] = gain + DISCOUNT * after
                payoffs[1, row, column] = -payoffs[0, column, row]
        least, most = _solve_matrix(payoffs, counts, held, rounds, means, scratch)
        value = 0.0 if own == foe else (least + most) / 2
        for side in range(2):
            values[places[side]], gaps[places[side]] = (1 - 2 * side) * value, (most - least) / 2
            for number in range(counts[side]):
                regrets[places[side]][number] = held[side, number]
                strategies[places[side]][actions[side, number]] = means[side, number]
