import gzip
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog

import ai
from ai.opponent.counts import ContextCounts
from ai.opponent.maximin import maximin

RPS = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


def play(model, opponent, rounds):
    """Each round's payoff. The opponent is given the (own, theirs) of the rounds so far."""
    history = []
    for _ in range(rounds):
        history.append((model.act(), opponent(history)))
        model.observe(*history[-1])
    return np.array([model.payoffs[each] for each in history])


def looping(loop):
    return lambda history: loop[len(history) % len(loop)]


def beating_its_last_move(history):
    return (history[-1][0] + 1) % 3 if history else 0


def beating_its_commonest_move(history):
    return (np.bincount([0, *(own for own, _ in history)]).argmax() + 1) % 3


@pytest.mark.parametrize(
    "opponent",
    [
        looping([0]),
        looping([0, 0, 1, 2, 2, 1, 0]),
        beating_its_last_move,
        beating_its_commonest_move,
    ],
)
def test_it_learns_to_beat_a_simple_opponent(opponent):
    assert play(ai.OpponentModel(RPS), opponent, 200)[100:].mean() > 0.8


def test_it_forecasts_a_habit_that_depends_on_the_outcome():
    model, random, theirs, hits = ai.OpponentModel(RPS), np.random.default_rng(1), 0, []
    for own in random.integers(3, size=60):
        hits.append(model.forecast().argmax() == theirs)
        model.observe(own, theirs)
        theirs = theirs if RPS[own][theirs] < 0 else (theirs + 1) % 3
    assert all(hits[20:])


def test_an_opponent_who_knows_its_strategy_gains_little():
    model = ai.OpponentModel(RPS)
    assert play(model, lambda _: (model.strategy() @ RPS).argmin(), 500).mean() > -0.1


def test_it_plays_games_that_are_neither_square_nor_zero_sum():
    matching = [[9, 1, 1, 1, 5], [1, 9, 1, 5, 1], [1, 1, 9, 1, 1]]
    model = ai.OpponentModel(matching)
    assert play(model, looping([0, 3, 2, 4, 1]), 150)[100:].mean() == pytest.approx(37 / 5, abs=0.2)
    assert model.forecast().shape == (5,) and model.forecast().sum() == pytest.approx(1)


@pytest.mark.parametrize(
    "payoffs", [[[4]], [[1, 2, 3]], [[1], [2]], np.zeros((3, 2)), np.eye(2) * 1e100]
)
def test_a_degenerate_game_is_played_too(payoffs):
    assert np.isfinite(play(ai.OpponentModel(payoffs), looping([0]), 20)).all()


def test_the_size_of_the_payoffs_changes_no_move():
    small, large = (ai.OpponentModel(np.multiply(RPS, k) + 8 * k, seed=3) for k in (2**-20, 2**20))
    first, second = (play(each, beating_its_last_move, 60) for each in (small, large))
    assert (first * 2**40 == second).all()


@pytest.mark.parametrize("seed", range(30))
def test_the_maximin_strategy_guarantees_what_a_linear_programme_does(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.integers(1, 25, size=2)
    payoffs = random.integers(-2, 3, size=(rows, columns)).astype(float)
    best = linprog(
        [*[0] * rows, -1],
        np.c_[-payoffs.T, np.ones(columns)],
        np.zeros(columns),
        [[*[1] * rows, 0]],
        [1],
        [(0, 1)] * rows + [(None, None)],
    )
    assert (maximin(payoffs) @ payoffs).min() == pytest.approx(-best.fun, abs=1e-6)


def test_a_pickle_of_release_0_2_goes_on_as_a_model_that_saw_the_same_rounds():
    sample = Path(__file__).parents[1] / "samples" / "opponent-model-0.2.pickle.gz"
    old, new = pickle.loads(gzip.decompress(sample.read_bytes())), ai.OpponentModel(RPS)
    for turn in range(50):
        new.observe(turn % 3, turn % 2)
    for each in old, new:
        each.observe(1, 1)
    assert old.forecast() == pytest.approx(new.forecast())


def test_a_memory_and_a_pickle_carry_on_where_it_stopped():
    model, recalled = ai.OpponentModel(RPS, seed=np.int64(3)), ai.OpponentModel(RPS)
    play(model, looping([0, 1, 1, 2]), 30)
    recalled.recall(json.loads(json.dumps(model.memory())))
    copy = pickle.loads(pickle.dumps(model))
    assert [copy.act() for _ in range(20)] == [model.act() for _ in range(20)]
    for each in (model, recalled):
        each.observe(2, 0)
    assert recalled.memory() == model.memory()
    assert (recalled.strategy() == model.strategy()).all()


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"moves": [3, 4]},
        {"rounds": [[0, 3]]},
        {"rounds": 4},
        {"counts": [{"a": [[-1] * 3] * 3}, {}]},
        {"counts": [[], []]},
        {"scores": [1]},
        {"weights": None},
        {"earned": "much"},
        {"lead": None},
    ],
)
def test_a_damaged_memory_is_refused_and_changes_nothing(damage):
    model = ai.OpponentModel(RPS)
    blank = model.memory()
    play(model, looping([1]), 5)
    before = model.memory()
    with pytest.raises(ValueError):
        model.recall(blank | damage)
    assert model.memory() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda: ai.OpponentModel([1, 2]),
        lambda: ai.OpponentModel([[]]),
        lambda: ai.OpponentModel([[1, 2], [3]]),
        lambda: ai.OpponentModel([[np.nan]]),
        lambda: ai.OpponentModel(RPS, seed=-1),
        lambda: ai.OpponentModel(RPS).observe(3, 0),
        lambda: ai.OpponentModel(RPS).observe(0, None),
        lambda: ai.OpponentModel(RPS).recall(None),
    ],
)
def test_bad_input_raises_a_value_error(call):
    with pytest.raises(ValueError):
        call()


def test_counts_fade_and_the_stalest_context_goes_first():
    counts, only = ContextCounts(1, moves=2, decays=[0.5], most=2), np.array([0])
    for context, move in (("a", 0), ("b", 0), ("a", 1), ("c", 1)):
        counts.add(only, [[context]], np.array([[move]]))
    assert counts.table(0) == {"a": [[0.5, 1]], "c": [[0, 1]]}
