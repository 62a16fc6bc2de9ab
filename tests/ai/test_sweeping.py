from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from ai.mdp.action_values import ActionValues, Smoothing
from ai.mdp.experience import Experience
from ai.mdp.sweeping import SweepSettings, choose_actions, learn
from tests.benchmarks.textbook import TextbookSweeper

SETTINGS = SweepSettings(discount=0.5, threshold=1e-12, optimistic_tries=0.0, optimistic_value=0.0)


def experienced(steps, actions=2, backups=10_000):
    """Each step is (state, action, reward, next state or None)."""
    experience = Experience(actions)
    for state, action, reward, to in steps:
        experience.reserve(1)
        arrays = (state, action, float(reward), to or 0, to is None)
        learn(experience.tables, *(np.array([value]) for value in arrays), SETTINGS, backups)
    return experience


def values_by_key(experience):
    return {int(state["key"]): state["value"] for state in experience.states[1:]}


def test_a_reward_spreads_back_along_a_chain_in_one_backup_a_state():
    experience = experienced([(n, 0, 0, n + 1) for n in range(1, 4)] + [(4, 0, 8, None)])
    assert values_by_key(experience) == {1: 1, 2: 2, 3: 4, 4: 8}
    assert experience.backups == 4


def test_the_likelier_predecessor_is_backed_up_first_even_for_a_loss():
    steps = [(1, 0, 0, 9), (1, 0, 0, None), (2, 0, 0, 9), (9, 0, -8, None)]
    assert values_by_key(experienced(steps, backups=2)) == {1: 0, 2: -4, 9: -8}


@given(st.lists(st.tuples(*(st.integers(1, n) for n in (150, 2, 9, 150))), min_size=1))
def test_the_model_holds_the_observed_frequencies_and_mean_rewards(raw):
    steps = [(state * 10**15, action - 1, r, to * 10**15) for state, action, r, to in raw]
    experience = experienced(steps)
    rows, rewards = experience.model()
    chances = sparse.csr_array((rows.data, rows.indices, rows.indptr), rows.shape).toarray()
    number = {key: index for index, key in enumerate(experience.states["key"].tolist())}
    for (state, action, to), count in Counter((s, a, to) for s, a, _, to in steps).items():
        earned = [r for s, a, r, _ in steps if (s, a) == (state, action)]
        assert chances[number[state] * 2 + action, number[to]] == pytest.approx(count / len(earned))
        assert rewards[number[state], action] == pytest.approx(np.mean(earned))


@given(
    st.lists(
        st.tuples(st.integers(1, 9), st.integers(0, 1), st.integers(-9, 9), st.integers(0, 9)),
        min_size=1,
    )
)
def test_sweeping_settles_on_the_values_of_the_textbook_algorithm(raw):
    steps = [(state, action, reward, to or None) for state, action, reward, to in raw]
    textbook = TextbookSweeper(SETTINGS.discount)
    for step in steps:
        textbook.learn(*step, backups=10_000)
    for key, value in values_by_key(experienced(steps)).items():
        assert value == pytest.approx(textbook.values[key], abs=1e-9)


@pytest.mark.parametrize(("explore", "expected"), [(1.0, 1), (0.0, 0)])
def test_exploring_takes_the_least_tried_legal_action(explore, expected):
    experience = experienced([(5, 0, 9, None), (5, 0, 9, None), (5, 1, 0, None)], actions=3)
    legal = np.array([[True, True, False]])
    chosen = choose_actions(experience.tables, np.array([5]), legal, SETTINGS, explore, 0, 0)
    assert chosen.tolist() == [expected]


def test_a_state_never_seen_borrows_from_its_nearest_kin_and_survives_storage():
    steps = [(11, 0, 4, None), (11, 1, 0, None), (21, 0, 0, None), (21, 1, 10, None)]
    table = ActionValues.estimate(experienced(steps), 0.5, Smoothing(grains=[10]))
    stored = ActionValues.from_arrays(table.to_arrays("t"), "t", actions=2)
    for values in (table, stored):
        seen = values.look_up(np.array([11, 17, 25, 99])).tolist()
        assert seen == [[2, -2], [2, -2], [-5, 5], [-1.5, 1.5]]


def test_values_in_the_millions_survive_storage():
    table = ActionValues.estimate(
        experienced([(1, 0, 6e6, None), (1, 1, 2e6, None)], actions=3), 0.5, Smoothing()
    )
    stored = ActionValues.from_arrays(table.to_arrays("t"), "t", actions=3)
    *tried, untried = stored.look_up(np.array([1]))[0]
    assert tried == [2e6, -2e6]
    assert untried < -2e6


@given(st.lists(st.integers(0, 99), min_size=2))
def test_a_state_is_looked_up_the_same_alone_as_in_a_batch(states):
    steps = [(key, key % 2, key, None) for key in range(11, 60, 7)]
    table = ActionValues.estimate(experienced(steps), 0.5, Smoothing([20, 10], borrowed_tries=1))
    alone = [table.look_up(np.array([state]))[0].tolist() for state in states]
    assert table.look_up(np.array(states)).tolist() == alone


@pytest.mark.parametrize("unit", [1e-9, 0.01, 0.1])
def test_small_values_keep_their_order_in_storage(unit):
    steps = [(1, action, unit * reward, None) for action, reward in enumerate([1, 1.2, 0.5])]
    table = ActionValues.estimate(experienced(steps, actions=3), 0.5, Smoothing())
    stored = ActionValues.from_arrays(table.to_arrays("t"), "t", actions=3)
    assert stored.look_up(np.array([1]))[0] / unit == pytest.approx([0.1, 0.3, -0.4], abs=0.01)


def test_whole_numbers_stored_with_no_step_are_eighths():
    arrays = {"t.levels": [[1, 1]], "t.key_gaps": [7], "t.values": [[0, 12], [0, -1]]}
    stored = ActionValues.from_arrays({k: np.array(v) for k, v in arrays.items()}, "t", actions=2)
    assert stored.look_up(np.array([7])).tolist() == [[1.5, -0.125]]
