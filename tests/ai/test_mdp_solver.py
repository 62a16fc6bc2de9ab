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
def test_the_values_are_the_same_from_any_guess(seed, guessed, has_ties):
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
        (sparse.csr_array(np.eye(2)), [[1e308], [0]], 0.9),
        (sparse.csr_array(np.eye(2)), [[-np.inf], [0]], 0.9),
        (np.eye(2), [[0], [0]], 0.9),
    ],
)
def test_bad_problems_are_refused(transitions, rewards, discount):
    with pytest.raises(ValueError, match="must"):
        ai.solve_mdp(transitions, rewards, discount)


def ring(states):
    """Each state leads to the next. Only state 0 pays."""
    successors = (np.arange(states) + 1) % states
    moves = sparse.csr_array((np.ones(states), successors, np.arange(states + 1)))
    return moves, (np.arange(states) == 0)[:, None]


@pytest.mark.parametrize("states", [2, 7, 400])
@pytest.mark.parametrize("discount", [0.9999, 0.999999])
def test_a_ring_that_never_mixes_is_worth_its_geometric_series(states, discount):
    steps_to_reward = -np.arange(states) % states
    exact = discount**steps_to_reward / (1 - discount**states)
    assert ai.solve_mdp(*ring(states), discount).values == pytest.approx(exact, abs=1e-4)


def test_a_patient_agent_gives_up_a_large_reward_for_a_slightly_better_loop():
    moves = sparse.csr_array(np.eye(3)[[1, 2, 1, 1, 2, 2]])
    solution = ai.solve_mdp(moves, [[500, 0], [1, 1], [1.001, 1.001]], 0.999999)
    assert solution.policy[0] == 1
    assert solution.values == pytest.approx([1_000_999, 1e6, 1_001_000], abs=0.01)


def test_a_large_mdp_that_would_take_hours_is_refused():
    with pytest.raises(ValueError, match="mixes too slowly"):
        ai.solve_mdp(*ring(50_000), 0.999999)


def test_one_huge_value_does_not_blur_the_others():
    moves = sparse.csr_array(np.eye(3)[[0, 2, 1]])
    values = ai.solve_mdp(moves, [[-1e18], [1], [0]], 0.9).values
    assert values[1:] == pytest.approx([1 / 0.19, 0.9 / 0.19], abs=1e-4)


@pytest.mark.parametrize("states", [3, 7, 870])
def test_rounded_rows_are_rescaled_in_a_copy(states):
    moves = sparse.csr_array(np.full((states, states), round(1 / states, 6)))
    assert ai.solve_mdp(moves, np.ones((states, 1)), 0.999).values == pytest.approx(1000, abs=1e-4)
    assert moves[0, 0] == round(1 / states, 6)


def test_a_wrong_row_is_named():
    with pytest.raises(ValueError, match=r"row 2 \(state 1, action 0\)"):
        ai.solve_mdp(sparse.csr_array([[1, 0], [1, 0], [0.5, 0.499], [0, 1]]), np.eye(2), 0.9)
