from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import ai


def random_mdp(seed, states, actions):
    random = np.random.default_rng(seed)
    chances = random.random((states * actions, states)) ** 4
    chances[chances < 0.5 * chances.max(axis=1, keepdims=True)] = 0
    return chances / chances.sum(axis=1, keepdims=True), random.normal(0, 10, (states, actions))


def exact_values(chances, rewards, discount, policy):
    states = np.arange(len(rewards))
    moves = chances[states * rewards.shape[1] + policy]
    return np.linalg.solve(np.eye(len(states)) - discount * moves, rewards[states, policy])


@given(
    st.integers(0, 10**6), st.integers(1, 5), st.integers(1, 3), st.sampled_from([0, 0.5, 0.999])
)
def test_values_match_the_best_of_all_policies(seed, states, actions, discount):
    chances, rewards = random_mdp(seed, states, actions)
    policies = product(range(actions), repeat=states)
    best = np.max([exact_values(chances, rewards, discount, np.array(p)) for p in policies], axis=0)

    solution = ai.solve_mdp(sparse.csr_array(chances), rewards, discount, tolerance=1e-5)

    assert abs(solution.values - best).max() <= 1e-5
    assert abs(exact_values(chances, rewards, discount, solution.policy) - best).max() <= 1e-5


def test_a_large_solution_satisfies_the_bellman_equation():
    chances, rewards = random_mdp(1, 300, 6)
    solution = ai.solve_mdp(sparse.csr_array(chances), rewards, 0.98)
    exact = exact_values(chances, rewards, 0.98, solution.policy)
    assert (rewards + 0.98 * (chances @ exact).reshape(300, 6)).max(axis=1) == pytest.approx(exact)
    assert solution.values == pytest.approx(exact, abs=1e-4)


@given(st.integers(0, 10**6), st.sampled_from([0.0, 1.0, -1e6, 1e6]), st.booleans())
def test_no_action_that_could_be_best_is_skipped_from_any_guess(seed, guessed, has_ties):
    chances, rewards = random_mdp(seed, 30, 12)
    rewards = rewards.round(-1) if has_ties else rewards
    exact = np.zeros(30)
    for _ in range(400):
        exact = (rewards + 0.9 * (chances @ exact).reshape(30, 12)).max(axis=1)
    guess = guessed * np.random.default_rng(seed).random(30)

    solution = ai.solve_mdp(sparse.csr_array(chances), rewards, 0.9, 1e-6, guess=guess)

    assert abs(solution.values - exact).max() <= 1e-6


def test_an_action_worth_minus_infinity_is_absent():
    solution = ai.solve_mdp(sparse.csr_array([[0.0], [1.0]]), [[-np.inf, -1]], 0.5)
    assert (solution.values[0], solution.policy[0]) == (pytest.approx(-2), 1)


@pytest.mark.parametrize(
    ("transitions", "rewards", "discount"),
    [
        (sparse.csr_array([[0.5, 0.4], [0, 1]]), [[0], [0]], 0.9),
        (sparse.csr_array([[1.5, -0.5], [0, 1]]), [[0], [0]], 0.9),
        (sparse.csr_array(([1.0, 1.0], [0, 7], [0, 1, 2]), shape=(2, 2)), [[0], [0]], 0.9),
        (sparse.csr_array(np.eye(2)), [[0, 0], [0, 0]], 0.9),
        (sparse.csr_array(np.eye(2)), [[np.nan], [0]], 0.9),
        (sparse.csr_array(np.eye(2)), [[0], [0]], 1),
        (sparse.csc_array(np.eye(2)), [[0], [0]], 0.9),
        (np.eye(2), [[0], [0]], 0.9),
    ],
)
def test_bad_problems_are_refused(transitions, rewards, discount):
    with pytest.raises(ValueError, match="must"):
        ai.solve_mdp(transitions, rewards, discount)
