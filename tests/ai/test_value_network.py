import numpy as np
import pytest

from ai.values.network import Layer, Options, ValueNetwork
from ai.values.q_lambda import Settings, lambda_returns, learn_values

GAMES, CELLS = 64, 5
# With λ = 0, Q(λ) learns the values of the best policy however it explores.
SETTINGS = Settings(hidden=(32,), discount=0.9, trace_decay=0, batch=128, exploration=(0.9, 0.9))


class Corridor:
    """Option 0 stops for 0.7. Option 1 steps right, and earns 1 for leaving the last cell."""

    def __init__(self):
        self.cells, self.random = np.arange(GAMES) % CELLS, np.random.default_rng(0)

    def options(self):
        features = np.eye(CELLS, dtype=np.float32)[self.cells, None]
        return Options(features, np.ones((GAMES, 2), dtype=bool))

    def step(self, chosen):
        out = (chosen == 1) & (self.cells == CELLS - 1)
        ended = out | (chosen == 0)
        self.cells = np.where(ended, self.random.integers(CELLS, size=GAMES), self.cells + 1)
        return out + 0.7 * (chosen == 0), ended


class Nim:
    """Take 1 to 3 stones, and the last wins. The opponent plays perfectly, or else takes one.

    Each stone taken also earns a forecast 0.01. A move is scored by the heap that it leaves.
    """

    MOST, TAKES = 12, np.arange(1, 4)

    def __init__(self):
        self.heaps, self.random = 1 + np.arange(GAMES) % self.MOST, np.random.default_rng(0)

    def options(self):
        left = self.heaps[:, None] - self.TAKES
        features = np.eye(self.MOST, dtype=np.float32)[left.clip(0)]
        return Options(features, left >= 0, np.tile(0.01 * self.TAKES, (GAMES, 1)))

    def step(self, chosen):
        left = self.heaps - self.TAKES[chosen]
        assert left.min() >= 0
        replied = left - np.maximum(left % 4, 1)
        fresh = self.random.integers(1, self.MOST + 1, size=GAMES)
        self.heaps = np.where(replied > 0, replied, fresh)
        return 0.01 * self.TAKES[chosen] + (left == 0) - 1.0 * (replied == 0), replied <= 0


def test_lambda_returns_by_hand():
    rewards, ended = np.array([[1.0], [2], [3]]), np.array([[False], [True], [False]])
    returns = lambda_returns(rewards, ended, np.array([[0.0], [10], [20], [30]]), 0.9, 0.25)
    assert returns[:, 0] == pytest.approx([1 + 0.9 * (0.75 * 10 + 0.25 * 2), 2, 3 + 0.9 * 30])


def test_action_values_reach_those_of_the_closed_form():
    values = learn_values(Corridor(), 60_000, SETTINGS).values(Corridor().options())[:CELLS]
    assert values[:, 0] == pytest.approx(0.7, abs=0.01)
    assert values[:, 1] == pytest.approx(0.9 ** np.arange(CELLS)[::-1], abs=0.01)


def test_after_states_find_the_winning_moves_of_nim():
    game = Nim()
    values = learn_values(Nim(), 60_000, SETTINGS).values(game.options())
    can_win = game.heaps % 4 > 0
    assert (Nim.TAKES[values.argmax(axis=1)] == game.heaps % 4)[can_win].all()
    # A heap of two: take one and lose, take both and win, and three is not legal.
    assert values[1] == pytest.approx([0.01 - 1, 0.02 + 1, -np.inf], abs=0.01)


def test_a_seed_gives_the_same_network():
    first, again, other = (
        learn_values(Corridor(), 3000, SETTINGS, seed).layers[0].weights for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again) and not np.array_equal(first, other)


@pytest.fixture
def network():
    random = np.random.default_rng(0)
    layers = ((random.normal(size=s), random.normal(size=s[1])) for s in ((150, 96), (96, 8)))
    return ValueNetwork(tuple(Layer(*map(np.float32, layer)) for layer in layers))


def test_values_are_the_same_alone_in_a_batch_and_after_storing(network):
    features = np.random.default_rng(1).random((300, 1, 150), dtype=np.float32)
    legal = np.ones((300, 8), dtype=bool)
    stored = ValueNetwork.from_arrays(network.to_arrays("net"), "net", 150, 8)
    alone = [stored.values(Options(features[[n]], legal[[n]]))[0] for n in range(300)]
    assert np.array_equal(alone, network.values(Options(features, legal)))


@pytest.mark.parametrize(
    "damage",
    [
        {"net.weights1": np.zeros((95, 8))},
        {"net.biases0": np.full(96, np.nan)},
        {"net.biases0": np.full(96, 1e300)},
        {"net.biases0": np.full(96, np.inf, dtype=np.float16)},
        {"net.biases1": np.array("text")},
        {"net.weights2": np.zeros((8, 7)), "net.biases2": np.zeros(7)},
    ],
)
def test_damaged_arrays_are_refused(network, damage):
    with pytest.raises(ValueError, match="'net'"):
        ValueNetwork.from_arrays(network.to_arrays("net") | damage, "net", 150, 8)
