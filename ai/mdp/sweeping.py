"""Algorithm 1 of Tan and Cheng: least-tried exploration and prioritized sweeping.

When a state's value changes by ΔV, each predecessor is queued at |ΔV| × T(predecessor → state),
so backups go first where they will change the most. The values are only as settled as the budget
of backups allows: they steer exploration, and the builder solves the model exactly afterwards.
"""

from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints, Record, Records
from ai.chance import uniform
from ai.compiling import Kernel, jitable
from ai.mdp.experience import END, NONE, Tables, count_transitions, number_states
from ai.mdp.priority_queue import pop, promote

_HANDICAP = np.array([np.inf, 0.0])  # Of an illegal and a legal action. A branch would be slower.


class Outlook(NamedTuple):
    """How actions are valued while learning."""

    discount: float
    threshold: float  # Smaller changes are not worth a backup.
    curiosity: float  # An action with fewer tries than this is worth `hope` or more.
    hope: float


@jitable
def _appeal(pair: Record, outlook: Outlook) -> float:
    """R(s, a) + γ Σ T(s, a, s') V(s'), or more for an action that invites curiosity."""
    value = (pair.rewards + outlook.discount * pair.futures) / pair.tries if pair.tries else -np.inf
    if pair.tries < outlook.curiosity and pair.offered:
        return max(value, outlook.hope * outlook.curiosity / (1 + pair.tries))
    return value


@jitable
def _best_value(appeals: Floats, state: int) -> float:
    best = -np.inf
    for action in range(appeals.shape[1]):
        best = max(best, appeals[state, action])
    return best if best > -np.inf else 0.0


@jitable
def _offer(pairs: Records, appeals: Floats, state: int, legal: Flags, outlook: Outlook) -> None:
    """Only an action that has been legal in a state is worth seeking out there."""
    for action in range(len(legal)):
        pairs[state, action].offered |= legal[action]
        appeals[state, action] = _appeal(pairs[state, action], outlook)


@jitable
def _top(scores: Floats, sign: float, legal: Flags, start: int) -> int:
    """The first legal action after `start` with the greatest sign × score above −inf, or NONE."""
    best, chosen, action = -np.inf, NONE, start
    for _ in range(len(legal)):
        action = action + 1 if action + 1 < len(legal) else 0
        score = sign * scores[action] - _HANDICAP[int(legal[action])]
        chosen, best = action if score > best else chosen, max(best, score)
    return chosen


@Kernel
def choose_actions(
    tables: Tables, keys: Ints, legal: Flags, outlook: Outlook, explore: float, seed: int, step: int
) -> Ints:
    """The least tried legal action with probability `explore`, and otherwise the best one."""
    pairs, appeals, numbers = tables.pairs, tables.appeals, number_states(tables, keys)
    tries = pairs["tries"]
    chosen = np.zeros(len(keys), dtype=np.int64)
    for index, state in enumerate(numbers):
        if outlook.curiosity:
            _offer(pairs, appeals, state, legal[index], outlook)
        luck = uniform(seed, step + index)
        # Ties start from a random action, or states seen once would all try the same one.
        # It comes from the later digits of the luck, which have no say in exploring.
        start = int(luck * 1_000_003) % pairs.shape[1]
        action = NONE if luck < explore else _top(appeals[state], 1.0, legal[index], start)
        if action == NONE:
            action = _top(tries[state], -1.0, legal[index], start)
        chosen[index] = max(action, 0)
    return chosen


@Kernel
def learn(
    tables: Tables,
    keys: Ints,
    actions: Ints,
    rewards: Floats,
    next_keys: Ints,
    ended: Flags,
    outlook: Outlook,
    backups: int,
) -> None:
    """One epoch: count a batch of transitions, queue the states left, and sweep."""
    origins = number_states(tables, keys)
    arrivals = number_states(tables, np.where(ended, keys, next_keys))
    arrivals[ended] = END
    count_transitions(tables, origins, actions, rewards, arrivals)
    pairs, appeals = tables.pairs, tables.appeals
    for step, state in enumerate(origins):
        appeals[state, actions[step]] = _appeal(pairs[state, actions[step]], outlook)
    _queue_outdated(tables, origins, outlook)
    _sweep(tables, outlook, backups)


@Kernel
def reconsider(tables: Tables, outlook: Outlook, backups: int) -> None:
    """Value every pair anew, after a change to the outlook, the counts or the values.

    Given backups to spend, also sweep from the states that this puts out of date.
    """
    pairs, appeals = tables.pairs, tables.appeals
    for state in range(tables.size[0].states):
        for action in range(pairs.shape[1]):
            appeals[state, action] = _appeal(pairs[state, action], outlook)
    if backups:
        _queue_outdated(tables, np.arange(END + 1, tables.size[0].states), outlook)
        _sweep(tables, outlook, backups)


@jitable
def _queue_outdated(tables: Tables, numbers: Ints, outlook: Outlook) -> None:
    size, states, appeals, queue = tables.size[0], tables.states, tables.appeals, tables.queue
    for state in numbers:
        error = abs(_best_value(appeals, state) - states[state].value)
        if error > max(outlook.threshold, states[state].priority):
            promote(queue, size, states, state, error)


@jitable
def _sweep(tables: Tables, outlook: Outlook, backups: int) -> None:
    size, states, appeals, queue = tables.size[0], tables.states, tables.appeals, tables.queue
    pairs, edges = tables.pairs, tables.edges
    for _ in range(backups):
        if size.queued == 0:
            return
        state = pop(queue, size, states)
        change = _best_value(appeals, state) - states[state].value
        states[state].value += change
        size.backups += 1
        link = states[state].first_edge
        while link != NONE:
            edge = edges[link]
            pair = pairs[edge.state, edge.action]
            pair.futures += edge.count * change
            appeals[edge.state, edge.action] = _appeal(pair, outlook)
            priority = abs(change) * edge.count / pair.tries
            if priority > max(outlook.threshold, states[edge.state].priority):
                promote(queue, size, states, edge.state, priority)
            link = edge.next_edge
