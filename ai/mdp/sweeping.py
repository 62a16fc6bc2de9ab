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
from ai.mdp.experience import END, NONE, Tables, count_transitions, number_states, pair_value
from ai.mdp.priority_queue import pop, promote


class Outlook(NamedTuple):
    """How actions are valued while learning."""

    discount: float
    threshold: float  # Smaller changes are not worth a backup.
    curiosity: float  # An action with fewer tries than this is worth `hope` or more.
    hope: float


@jitable
def _appeal(pair: Record, outlook: Outlook) -> float:
    value = pair_value(pair, outlook.discount) if pair.tries > 0 else -np.inf
    if pair.offered and pair.tries < outlook.curiosity:
        return max(value, outlook.hope * outlook.curiosity / (1 + pair.tries))
    return value


@jitable
def _best_value(pairs: Records, state: int, outlook: Outlook) -> float:
    best = -np.inf
    for action in range(pairs.shape[1]):
        best = max(best, _appeal(pairs[state, action], outlook))
    return best if best > -np.inf else 0.0


@Kernel
def choose_actions(
    tables: Tables, keys: Ints, legal: Flags, outlook: Outlook, explore: float, seed: int, step: int
) -> Ints:
    """The least tried legal action with probability `explore`, and otherwise the best one."""
    pairs = tables.pairs
    chosen = np.zeros(len(keys), dtype=np.int64)
    for index, state in enumerate(number_states(tables, keys)):
        fewest, least_tried, best = np.inf, 0, -np.inf
        luck = uniform(seed, step + index)
        # Ties start from a random action, or states seen once would all try the same one.
        action = int(luck * 1_000_003) % pairs.shape[1]
        for _ in range(pairs.shape[1]):
            action = action + 1 if action + 1 < pairs.shape[1] else 0
            if not legal[index, action]:
                continue
            pair = pairs[state, action]
            pair.offered = True
            if pair.tries < fewest:
                fewest, least_tried = pair.tries, action
            appeal = _appeal(pair, outlook)
            if appeal > best:
                best, chosen[index] = appeal, action
        if luck < explore or best == -np.inf:
            chosen[index] = least_tried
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
    _queue_outdated(tables, origins, outlook)
    _sweep(tables, outlook, backups)


@Kernel
def reconsider(tables: Tables, outlook: Outlook, backups: int) -> None:
    """Sweep from every state that a new outlook has put out of date."""
    _queue_outdated(tables, np.arange(END + 1, tables.size[0].states), outlook)
    _sweep(tables, outlook, backups)


@jitable
def _queue_outdated(tables: Tables, numbers: Ints, outlook: Outlook) -> None:
    size, states, pairs, _, _, _, queue = tables
    for state in numbers:
        error = abs(_best_value(pairs, state, outlook) - states[state].value)
        if error > max(outlook.threshold, states[state].priority):
            promote(queue, size[0], states, state, error)


@jitable
def _sweep(tables: Tables, outlook: Outlook, backups: int) -> None:
    sizes, states, pairs, edges, _, _, queue = tables
    size = sizes[0]
    for _ in range(backups):
        if size.queued == 0:
            return
        state = pop(queue, size, states)
        change = _best_value(pairs, state, outlook) - states[state].value
        states[state].value += change
        size.backups += 1
        link = states[state].first_edge
        while link != NONE:
            edge = edges[link]
            pair = pairs[edge.state, edge.action]
            pair.futures += edge.count * change
            priority = abs(change) * edge.count / pair.tries
            if priority > max(outlook.threshold, states[edge.state].priority):
                promote(queue, size, states, edge.state, priority)
            link = edge.next_edge
