"""Algorithm 1 of Tan and Cheng: least-tried exploration and prioritized sweeping.

When a state's value changes by ΔV, each predecessor is queued at |ΔV| × T(predecessor → state),
so backups go first where they will change the most. The values are only as settled as the budget
of backups allows: they steer exploration, and the builder solves the model exactly afterwards.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..chance import uniform
from ..compiling import Kernel, inlined, jitable
from .experience import END, NONE, Pair, Tables, count_transitions, number_states
from .priority_queue import pop, promote


class SweepSettings(NamedTuple):
    """How actions are valued while learning."""

    discount: float
    threshold: float  # Smaller changes are not backed up.
    optimistic_tries: float  # An action with fewer tries has at least the optimistic value.
    optimistic_value: float


@jitable
def _q_value(pair: Pair, settings: SweepSettings) -> float:
    """R(s, a) + γ Σ T(s, a, s') V(s'), or an exploration bonus for an action seldom tried."""
    value = -np.inf
    if pair.tries:
        value = (pair.rewards + settings.discount * pair.futures) / pair.tries
    if pair.tries < settings.optimistic_tries and pair.was_legal:
        return max(value, settings.optimistic_value * settings.optimistic_tries / (1 + pair.tries))
    return value


@inlined
def _best_value(q_values: Floats, state: int) -> float:
    best = -np.inf
    for action in range(q_values.shape[1]):
        best = max(best, q_values[state, action])
    return best if best > -np.inf else 0.0


@jitable
def _note_legal(tables: Tables, state: int, legal: Flags, settings: SweepSettings) -> None:
    """Only an action that has been legal in a state earns a bonus there."""
    for action in range(len(legal)):
        pair = tables.pairs[state, action]
        pair.was_legal |= legal[action]
        tables.q_values[state, action] = _q_value(pair, settings)


@inlined
def _argmax_from(scores: Floats, sign: float, legal: Flags, start: int) -> int:
    """The legal action with the greatest sign × score, or NONE if all are −inf.

    The search begins just after `start` and wraps around, and ties go to the first that it meets.
    """
    best, chosen, action = -np.inf, NONE, start
    for _ in range(len(legal)):
        action = action + 1 if action + 1 < len(legal) else 0
        if legal[action] and sign * scores[action] > best:
            best, chosen = sign * scores[action], action
    return chosen


@Kernel
def choose_actions(
    tables: Tables,
    keys: Ints,
    legal: Flags,
    settings: SweepSettings,
    explore: float,
    seed: int,
    step: int,
) -> Ints:
    """The least tried legal action with probability `explore`, and otherwise the best one."""
    q_values, tries = tables.q_values, tables.pairs["tries"]
    chosen = np.empty(len(keys), dtype=np.int64)
    for index, state in enumerate(number_states(tables, keys)):
        if settings.optimistic_tries:
            _note_legal(tables, state, legal[index], settings)
        draw = uniform(seed, step + index)
        # Ties start from a random action, or states seen once would all try the same one.
        # It comes from the draw's later digits, which do not decide whether to explore.
        start = int(draw * 1_000_003) % q_values.shape[1]
        action = NONE if draw < explore else _argmax_from(q_values[state], 1.0, legal[index], start)
        if action == NONE:
            action = _argmax_from(tries[state], -1.0, legal[index], start)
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
    settings: SweepSettings,
    backups: int,
) -> None:
    """One epoch: count a batch of transitions, queue the states left, and sweep."""
    origins = number_states(tables, keys)
    reached = np.empty(len(keys), dtype=np.int64)
    for step in range(len(keys)):  # np.where would take over a second to compile.
        reached[step] = keys[step] if ended[step] else next_keys[step]
    arrivals = number_states(tables, reached)
    for step in range(len(keys)):
        arrivals[step] = END if ended[step] else arrivals[step]
    count_transitions(tables, origins, actions, rewards, arrivals)
    pairs, q_values = tables.pairs, tables.q_values
    for step, state in enumerate(origins):
        q_values[state, actions[step]] = _q_value(pairs[state, actions[step]], settings)
    _queue_outdated(tables, origins, settings)
    _sweep(tables, settings, backups)


@Kernel
def recompute(tables: Tables, settings: SweepSettings, backups: int) -> None:
    """Value every pair anew, after a change to the settings, the counts or the values.

    Given backups to spend, also sweep from the states that this puts out of date.
    """
    pairs, q_values = tables.pairs, tables.q_values
    for state in range(tables.size[0].states):
        for action in range(pairs.shape[1]):
            q_values[state, action] = _q_value(pairs[state, action], settings)
    if backups:
        _queue_outdated(tables, np.arange(END + 1, tables.size[0].states), settings)
        _sweep(tables, settings, backups)


@jitable
def _queue_outdated(tables: Tables, numbers: Ints, settings: SweepSettings) -> None:
    size, states, q_values, queue = tables.size[0], tables.states, tables.q_values, tables.queue
    for state in numbers:
        error = abs(_best_value(q_values, state) - states[state].value)
        if error > max(settings.threshold, states[state].priority):
            promote(queue, size, states, state, error)


@jitable
def _sweep(tables: Tables, settings: SweepSettings, backups: int) -> None:
    size, states, q_values, queue = tables.size[0], tables.states, tables.q_values, tables.queue
    pairs, edges = tables.pairs, tables.edges
    for _ in range(backups):
        if size.queued == 0:
            return
        state = pop(queue, size, states)
        change = _best_value(q_values, state) - states[state].value
        states[state].value += change
        size.backups += 1
        link = states[state].first_edge
        while link != NONE:
            edge = edges[link]
            pair = pairs[edge.state, edge.action]
            pair.futures += edge.count * change
            q_values[edge.state, edge.action] = _q_value(pair, settings)
            priority = abs(change) * edge.count / pair.tries
            if priority > max(settings.threshold, states[edge.state].priority):
                promote(queue, size, states, edge.state, priority)
            link = edge.next_edge
