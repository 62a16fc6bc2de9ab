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
    ],
)
def test_bad_problems_are_refused(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        ai.solve_pomdp(**TIGER | change)
