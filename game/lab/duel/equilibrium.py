"""A duellist who cannot be read: the equilibrium of the duel as a zero-sum stochastic game.

A state is the distance, both energies and every status's turns left; the payoff is the discounted
health margin. Shapley's iteration solves a matrix game in each state, here by regret matching+.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ai.arrays import Floats, Ints
from ai.compiling import Kernel, jitable
from ai.records import Table, new_table
from game.core.progress import Progress
from game.duel.env import DuelEnv
from game.duel.rules.structs import NPC, PLAYER, SIDES, Duel, Rules, compile_rules
from game.duel.rules.turn import legal_actions, play_turn, start
from game.duel.scenario import DuelScenario
from game.lab.bench import NotApplicableError

_DISCOUNT = 0.95
_SWEEPS, _ROUNDS_PER_SWEEP, _FINAL_ROUNDS = 40, 15, 300
_MOST_STATES = 400_000
_ILLEGAL = -1

# Both are [situation, action, action], and narrow because they are large.
_Outcomes = NDArray[np.int32]
_Gains = NDArray[np.float32]


@dataclass(frozen=True)
class Equilibrium:
    strategy: Floats  # [situation, action], for the player.
    gap: float  # The mean health that a best reply would gain on one turn.

    def strategy_in(self, env: DuelEnv) -> Floats:
        """[duel, action], for a compiled batch."""
        return self.strategy[_situations(env.rules, env.duels)]


def solve_duel(scenario: DuelScenario, progress: Progress) -> Equilibrium:
    timers = math.prod(status.turns + 1 for status in scenario.statuses.values())
    count = len(scenario.distances) * ((scenario.most_energy + 1) * timers) ** 2
    if count > _MOST_STATES:
        raise NotApplicableError(f"{count:,} situations are too many to solve exactly")
    rules, duel = compile_rules(scenario), new_table(Duel, 1)
    outcomes, gains, first = _tabulate(rules, duel, count)
    reached = np.array([first])
    while len(wider := np.union1d(reached, outcomes[reached].clip(min=0))) > len(reached):
        reached = wider
    actions = len(scenario.actions)
    values, regrets = np.zeros(count), np.zeros((count, len(SIDES), actions))
    strategy, gaps = np.zeros((count, actions)), np.zeros(count)
    for rounds in [_ROUNDS_PER_SWEEP] * _SWEEPS + [_FINAL_ROUNDS]:
        progress.check()
        _sweep(reached, outcomes, gains, values, regrets, strategy, gaps, rounds)
    return Equilibrium(strategy, float(gaps[reached].mean()))


@jitable
def _situation(rules: Rules, duel: Duel) -> int:
    key = duel.distance
    for side in SIDES:
        key = key * (rules.most_energy + 1) + duel.fighters[side].energy
        for status in range(rules.status_count):
            key = key * (rules.statuses[status].turns + 1) + duel.fighters[side].statuses[status]
    return key


@jitable
def _arrange(rules: Rules, duel: Duel, key: int) -> None:
    """The inverse of `_situation`, with both fighters at half health."""
    duel.turn = 1
    for side in (NPC, PLAYER):
        fighter = duel.fighters[side]
        fighter.health = rules.health // 2
        for status in range(rules.status_count - 1, -1, -1):
            key, fighter.statuses[status] = divmod(key, rules.statuses[status].turns + 1)
        key, fighter.energy = divmod(key, rules.most_energy + 1)
    duel.distance = key


@Kernel
def _situations(table: Table[Rules], duels: Table[Duel]) -> Ints:
    return np.array([_situation(table[0], duels[index]) for index in range(len(duels))])


@Kernel
def _tabulate(
    table: Table[Rules], scratch: Table[Duel], count: int
) -> tuple[_Outcomes, _Gains, int]:
    """The next situation and the player's gain for each situation and pair of actions."""
    rules, duel = table[0], scratch[0]
    shape = (count, rules.action_count, rules.action_count)
    outcomes, gains = np.full(shape, _ILLEGAL, dtype=np.int32), np.zeros(shape, dtype=np.float32)
    for key in range(count):
        _arrange(rules, duel, key)
        mine, theirs = legal_actions(rules, duel, PLAYER), legal_actions(rules, duel, NPC)
        for row, column in np.ndindex(shape[1:]):
            if mine >> row & 1 and theirs >> column & 1:
                _arrange(rules, duel, key)
                play_turn(rules, duel, row, column)
                outcomes[key, row, column] = _situation(rules, duel)
                gains[key, row, column] = duel.fighters[PLAYER].health - duel.fighters[NPC].health
    start(rules, duel, 0)
    return outcomes, gains, _situation(rules, duel)


@jitable
def _match_regrets(payoffs: Floats, other: Floats, regrets: Floats, mix: Floats) -> float:
    """One player's step of regret matching+. Returns the worth of their best reply."""
    worth, best, total = np.zeros(len(mix)), -np.inf, 0.0
    for row in range(len(mix)):
        for column in range(len(other)):
            worth[row] += payoffs[row, column] * other[column]
        best, total = max(best, worth[row]), total + worth[row] * mix[row]
    mass = 0.0
    for row in range(len(mix)):
        regrets[row] = max(0.0, regrets[row] + worth[row] - total)
        mass += regrets[row]
    for row in range(len(mix) if mass > 0 else 0):
        mix[row] = regrets[row] / mass
    return best


@Kernel
def _sweep(
    reached: Ints,
    outcomes: _Outcomes,
    gains: _Gains,
    values: Floats,
    regrets: Floats,
    strategy: Floats,
    gaps: Floats,
    rounds: int,
) -> None:
    for key in reached:
        is_legal = outcomes[key] != _ILLEGAL
        rows, columns = np.flatnonzero(is_legal.sum(axis=1)), np.flatnonzero(is_legal.sum(axis=0))
        payoffs = np.empty((len(rows), len(columns)))
        for r, c in np.ndindex(payoffs.shape):
            place = (key, rows[r], columns[c])
            payoffs[r, c] = gains[place] + _DISCOUNT * values[outcomes[place]]
        costs = np.ascontiguousarray(-payoffs.T)
        my_regrets, their_regrets = (
            regrets[key, PLAYER, : len(rows)],
            regrets[key, NPC, : len(columns)],
        )
        mine, theirs = my_regrets + 1e-9, their_regrets + 1e-9
        mine, theirs = mine / mine.sum(), theirs / theirs.sum()
        my_mean, their_mean = np.zeros(len(rows)), np.zeros(len(columns))
        for number in range(1, rounds + 1):
            _match_regrets(payoffs, theirs, my_regrets, mine)
            _match_regrets(costs, mine, their_regrets, theirs)
            weight = 2 * number / (rounds * (rounds + 1))  # Later rounds count for more.
            for r in range(len(rows)):
                my_mean[r] += weight * mine[r]
            for c in range(len(columns)):
                their_mean[c] += weight * theirs[c]
        most = _match_regrets(payoffs, their_mean, my_regrets.copy(), mine)
        least = -_match_regrets(costs, my_mean, their_regrets.copy(), theirs)
        values[key], gaps[key] = (most + least) / 2, (most - least) / 2
        strategy[key][rows] = my_mean
