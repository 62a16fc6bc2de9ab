import math

import numpy as np
import pytest

from ai.cdms.specialist import Specialist, in_charge
from ai.cdms.stand_in import LEAF, Moves, Question, StandIn, log_bayes_factor

QUESTIONS = [Question(n, np.arange(2), (f"{n} off", f"{n} on"), math.log(8)) for n in range(8)]


def play(habit, turns=150, seed=0):
    """`habit` gives the weights of three moves from eight cues. Move 2 is seldom legal."""
    random = np.random.default_rng(seed)
    cues, legal = random.integers(2, size=(turns, 8)), random.random((turns, 3)) < [1, 1, 0.25]
    weights = np.array([habit(row) for row in cues]) * legal
    return Moves(cues, legal, np.array([random.choice(3, p=w / w.sum()) for w in weights]))


def by_cue_five(cues):
    return [9, 1, 1] if cues[5] else [1, 9, 1]


def test_it_finds_the_one_cue_that_matters():
    stand_in = StandIn.fit(QUESTIONS, play(by_cue_five))
    assert list(stand_in.conditions().values()) == [("5 off",), ("5 on",)]
    leaves = stand_in.leaves(np.eye(8, dtype=int)[[0, 5]])
    chances = stand_in.chances(leaves, np.array([[True, True, False]] * 2))
    assert chances == pytest.approx(np.array([[0.1, 0.9, 0], [0.9, 0.1, 0]]), abs=0.08)


def test_it_seldom_finds_a_pattern_in_chance():
    fits = [StandIn.fit(QUESTIONS, play(lambda _: [1, 1, 1], seed=seed)) for seed in range(20)]
    assert sum(fit.asks[0] != LEAF for fit in fits) <= 2


def test_a_move_that_is_seldom_legal_can_be_the_favourite():
    stand_in = StandIn.fit(QUESTIONS, play(lambda _: [1, 1, 8], turns=400))
    assert stand_in.weights[0] == pytest.approx([0.1, 0.1, 0.8], abs=0.08)


def test_the_bayes_factor_tells_one_style_from_another_with_the_same_totals():
    same, reverse = play(by_cue_five, seed=1), play(lambda c: by_cue_five(1 - c), seed=1)
    known = play(by_cue_five)
    assert (
        log_bayes_factor(QUESTIONS, known, same) > 0 > log_bayes_factor(QUESTIONS, known, reverse)
    )


@pytest.mark.parametrize(
    "damage",
    [
        {"s.asks": np.array([8, -1, -1])},
        {"s.asks": np.array([5, 5, -1])},
        {"s.weights": np.zeros((3, 3))},
    ],
)
def test_arrays_that_do_not_make_a_tree_are_refused(damage):
    arrays = StandIn.fit(QUESTIONS, play(by_cue_five)).to_arrays("s")
    StandIn.from_arrays(arrays, "s", QUESTIONS, 3)
    with pytest.raises(ValueError, match="do not fit"):
        StandIn.from_arrays(arrays | damage, "s", QUESTIONS, 3)


def test_no_run_of_agreement_hides_a_change_of_style():
    old, new = (Specialist(name) for name in ("old", "new"))
    for _ in range(1000):
        old.weigh(0.9, 0.3)
        new.weigh(0.8, 0.3)
    assert in_charge([old, new]) is new
    for _ in range(3):
        new.weigh(0.02, 0.5)
    assert in_charge([new]) is None
    assert in_charge([old, new]) is old
