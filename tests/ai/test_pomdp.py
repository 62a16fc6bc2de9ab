import numpy as np
import pytest

import ai

LISTEN, OPEN_LEFT, OPEN_RIGHT = range(3)
RESET = np.full((2, 2), 0.5)
TIGER = {
    "transitions": [np.eye(2), RESET, RESET],
    "observations": [[[0.85, 0.15], [0.15, 0.85]], RESET, RESET],
    "rewards": [[-1, -100, 10], [-1, 10, -100]],
    "discount": 0.95,
    "start": [0.5, 0.5],
}


def test_tiger_has_its_known_value_and_policy():
    solution = ai.solve_pomdp(**TIGER)
    assert solution.value([0.5, 0.5]) == pytest.approx(19.371, abs=1e-3)
    beliefs = ([0.5, 0.5], [0.85, 0.15], [0.97, 0.03], [0.03, 0.97])
    assert [solution.action(b) for b in beliefs] == [LISTEN, LISTEN, OPEN_RIGHT, OPEN_LEFT]


def test_with_perfect_sight_the_values_are_those_of_the_mdp():
    random = np.random.default_rng(3)
    transitions, rewards = random.dirichlet(np.ones(4), (3, 4)), random.normal(size=(4, 3))
    values = np.zeros(4)
    for _ in range(400):
        values = (rewards + 0.9 * (transitions @ values).T).max(axis=1)

    solution = ai.solve_pomdp(transitions, [np.eye(4)] * 3, rewards, 0.9, [0.25] * 4)

    assert [solution.value(corner) for corner in np.eye(4)] == pytest.approx(values, abs=1e-4)


@pytest.mark.parametrize(
    "change",
    [
        {"start": [0.5, 0.6]},
        {"start": [1]},
        {"transitions": [np.eye(2)] * 2},
        {"observations": [np.ones((2, 2))] * 3},
        {"rewards": [1, 2]},
        {"discount": 1.0},
        {"discount": 0.999999},
        {"rewards": [[1e308, 0, 0], [0, 0, 0]]},
    ],
)
def test_bad_problems_are_refused(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        ai.solve_pomdp(**TIGER | change)


PENALTIES = [-1e6, -1e12, -1e308, -np.inf]


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("unit", [1, 1e-9])
def test_a_forbidden_action_leaves_the_tigers_value_alone(penalty, unit):
    extended = {
        "transitions": [*TIGER["transitions"], RESET],
        "observations": [*TIGER["observations"], RESET],
        "rewards": np.column_stack([unit * np.array(TIGER["rewards"]), [penalty] * 2]),
    }
    value = ai.solve_pomdp(**TIGER | extended).value([0.5, 0.5])
    assert value / unit == pytest.approx(19.371, abs=1e-3)


@pytest.mark.parametrize("penalty", PENALTIES)
def test_each_state_may_forbid_another_action(penalty):
    rewards = [[1, penalty], [penalty, 2]]
    solution = ai.solve_pomdp([RESET] * 2, [np.eye(2)] * 2, rewards, 0.9, [1, 0])
    assert solution.value([1, 0]) == pytest.approx(1 + 0.9 * 1.5 / 0.1, abs=1e-3)
    assert [solution.action([1, 0]), solution.action([0, 1])] == [0, 1]


def test_rounded_rows_are_rescaled_and_a_wrong_one_is_named():
    thirds = np.full((1, 3, 3), 0.333333)
    solution = ai.solve_pomdp(thirds, thirds, np.ones((3, 1)), 0.999, thirds[0, 0])
    assert solution.value(thirds[0, 0]) == pytest.approx(1000, abs=1e-6)
    wrong = thirds * [[1], [1], [0.9]]
    with pytest.raises(ValueError, match=r"transitions\[0, 2\] sums to 0.89"):
        ai.solve_pomdp(wrong, thirds, np.ones((3, 1)), 0.9, thirds[0, 0])


def test_a_pomdp_past_the_limit_is_refused():
    moves, sights = np.broadcast_to(np.eye(900), (5, 900, 900)), np.full((5, 900, 25), 0.04)
    with pytest.raises(ValueError, match="limit"):
        ai.solve_pomdp(moves, sights, np.ones((900, 5)), 0.95, np.eye(900)[0])
