"""`ai.solve_mdp` beside QuantEcon's modified policy iteration, on random sparse MDPs."""

from functools import partial

import numpy as np
from quantecon.markov import DiscreteDP
from scipy import sparse

import ai
from tests.benchmarks.measuring import Row, best_seconds

STATES, ACTIONS, SUCCESSORS, ERROR = 100_000, 9, 8, 1e-4
PEER_SWEEPS = (1, 2, 3, 5, 8, 12, 20, 40, 80, 160)
# Successors anywhere mix fast, and need few sweeps. Successors nearby, as on a map, need many.
SPREADS = {"anywhere": STATES, "nearby": 50}


def rows():
    for name, spread in SPREADS.items():
        for discount in (0.95, 0.99):
            yield compare(name, *problem(spread), discount)


def problem(spread):
    random, pairs = np.random.default_rng(1), STATES * ACTIONS
    origins = np.arange(STATES).repeat(ACTIONS * SUCCESSORS)
    columns = (origins + random.integers(-spread, spread, len(origins))) % STATES
    chances = random.dirichlet(np.ones(SUCCESSORS), pairs).ravel()
    starts = np.arange(pairs + 1) * SUCCESSORS
    transitions = sparse.csr_matrix((chances, columns, starts), (pairs, STATES))
    transitions.sum_duplicates()
    return transitions, random.normal(size=(STATES, ACTIONS))


def compare(name, transitions, rewards, discount):
    """Our time includes checking the input. The peer's leaves out making its problem object."""
    states, actions = np.divmod(np.arange(rewards.size), ACTIONS)
    peer = DiscreteDP(rewards.ravel(), transitions, discount, states, actions)
    # Its values are within half of its epsilon.
    theirs = partial(peer.modified_policy_iteration, epsilon=2 * ERROR, max_iter=10_000)
    ours = partial(ai.solve_mdp, transitions, rewards, discount, ERROR)
    exact = theirs(epsilon=1e-9, k=40).v
    assert abs(ours().values - exact).max() <= ERROR
    times = best_seconds(*(partial(theirs, k=k) for k in PEER_SWEEPS), repeats=2)
    best = PEER_SWEEPS[np.argmin(times)]
    our_time, their_time = best_seconds(ours, partial(theirs, k=best), repeats=7)
    return Row(
        f"`solve_mdp`, successors {name}, discount {discount}",
        f"{their_time / our_time:.2f}× ({our_time:.2f} s; theirs {their_time:.2f} s at k = {best})",
    )
