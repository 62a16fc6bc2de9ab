from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from ai.mdp.action_values import ActionValues, Smoothing
from ai.mdp.experience import Experience
from ai.mdp.sweeping import Outlook, choose_actions, learn

OUTLOOK = Outlook(discount=0.5, threshold=1e-12, curiosity=0.0, hope=0.0)


def experienced(steps, actions=2, backups=10_000):
    """Each step is (state, action, reward, next state or None)."""
    experience = Experience(actions)
    for state, action, reward, to in steps:
        experience.reserve(1)
        arrays = (state, action, float(reward), to or 0, to is None)
        learn(experience.tables, *(np.array([value]) for value in arrays), OUTLOOK, backups)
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


@pytest.mark.parametrize(("explore", "expected"), [(1.0, 1), (0.0, 0)])
def test_exploring_takes_the_least_tried_legal_action(explore, expected):
    experience = experienced([(5, 0, 9, None), (5, 0, 9, None), (5, 1, 0, None)], actions=3)
    legal = np.array([[True, True, False]])
    chosen = choose_actions(experience.tables, np.array([5]), legal, OUTLOOK, explore, 0, 0)
    assert chosen.tolist() == [expected]


def test_a_state_never_seen_borrows_from_its_nearest_kin_and_survives_storage():
    steps = [(11, 0, 4, None), (11, 1, 0, None), (21, 0, 0, None), (21, 1, 10, None)]
    table = ActionValues.estimate(experienced(steps), 0.5, Smoothing(grains=[10]))
    stored = ActionValues.from_arrays(table.to_arrays("t"), "t", actions=2)
    for values in (table, stored):
        seen = values.look_up(np.array([11, 17, 25, 99])).tolist()
        assert seen == [[2, -2], [2, -2], [-5, 5], [-1.5, 1.5]]
