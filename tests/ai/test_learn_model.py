from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest

import ai

DYNA_MAZE = (
    ".......XG",
    "..X....X.",
    "S.X....X.",
    "..X......",
    ".....X...",
    ".........",
)


class Toy:
    """An environment made from `move(state, action) -> (state, reward, ended)`."""

    def __init__(self, states, actions, move, start=0, cut_off_after=10**9):
        self.observation_space = SimpleNamespace(n=states)
        self.action_space = SimpleNamespace(n=actions)
        self.move, self.start, self.cut_off_after = move, start, cut_off_after
        self.steps = 0

    def reset(self, seed=None):
        self.state, self.age = self.start, 0
        return self.state, {}

    def step(self, action):
        self.state, reward, ended = self.move(self.state, action)
        self.age, self.steps = self.age + 1, self.steps + 1
        return self.state, reward, ended, self.age >= self.cut_off_after, {}


def maze_move(state, action):
    row, column = divmod(state, 9)
    row, column = row + (-1, 1, 0, 0)[action], column + (0, 0, -1, 1)[action]
    if not (0 <= row < 6 and 0 <= column < 9) or DYNA_MAZE[row][column] == "X":
        return state, 0, False
    return row * 9 + column, int(DYNA_MAZE[row][column] == "G"), DYNA_MAZE[row][column] == "G"


def route_length(env, model):
    state, _ = env.reset()
    for steps in range(1, 100):
        state, _, ended, _, _ = env.step(model.action(state))
        if ended:
            return steps
    return None


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_shortest_route_through_the_dyna_maze(seed):
    maze = Toy(54, 4, maze_move, start=18)
    model = ai.learn_model(maze, steps=3000, discount=0.95, seed=seed)
    assert maze.steps == 3000
    assert route_length(maze, model) == 14


def test_it_opens_a_lock_that_random_play_never_would():
    def move(state, action):
        if action != state % 3:
            return 0, 0, False
        return state + 1, int(state == 19), state == 19

    lock = Toy(21, 3, move, cut_off_after=50)
    assert route_length(lock, ai.learn_model(lock, steps=5000, discount=0.95)) == 20


def test_an_episode_that_was_cut_off_has_a_future():
    """Quitting pays 5 once. Staying pays 1 for ever, which is worth 10, but is always cut off."""
    env = Toy(1, 2, lambda _, stay: (0, 1, False) if stay else (0, 5, True), cut_off_after=1)
    assert ai.learn_model(env, steps=200, discount=0.9).action(0) == 1


def test_memory_follows_the_states_visited():
    env = Toy(10**15, 2, lambda state, action: (action * 10**14, action, False))
    model = ai.learn_model(env, steps=200, discount=0.9)
    assert (model.states, model.action(0), model.action(12345)) == (2, 1, 1)


def test_it_learns_from_observations_that_are_tuples():
    model = ai.learn_model(gymnasium.make("Blackjack-v1"), steps=8000, discount=0.99)
    stick = 0
    assert model.action((20, 10, 0)) == stick


def test_a_continuous_space_is_refused():
    with pytest.raises(ValueError, match="discrete"):
        ai.learn_model(gymnasium.make("CartPole-v1"), steps=10)


@pytest.mark.parametrize("penalty", [-1e9, -1e30])
def test_a_huge_penalty_does_not_hide_the_shortest_route(penalty):
    def move(state, action):
        return (state, penalty, False) if action == 4 else maze_move(state, action)

    maze = Toy(54, 5, move, start=18)
    assert route_length(maze, ai.learn_model(maze, steps=6000, discount=0.95)) == 14


def test_a_state_that_was_never_left_is_no_escape_from_costs():
    """Every step costs 1 or 2. The dearer one leads to a state where play is always cut off."""
    env = Toy(2, 2, lambda _, action: (action, -1 - action, False), cut_off_after=1)
    assert ai.learn_model(env, steps=100, discount=0.9).action(0) == 0


def test_a_numpy_seed_is_the_same_as_a_plain_one():
    lake = gymnasium.make("FrozenLake-v1")
    first, second = (ai.learn_model(lake, 300, seed=seed).tries for seed in (3, np.int64(3)))
    assert np.array_equal(first, second)
