import numpy as np
import pytest

import ai
from ai.chance import derive_seed, uniform
from ai.implant.advisers import StancePolicy, StyleValues
from ai.implant.belief import NO_STYLE, PlayerModel, style_belief
from ai.implant.integrator import IntegratorSettings
from ai.implant.tap import NO_ACTION
from ai.mdp.action_values import ActionValues

# Two styles, and a player with no favourite, each choosing between two actions.
READER = PlayerModel(np.array([[[0.8, 0.2]], [[0.3, 0.7]], [[0.5, 0.5]]]), styleless_prior=0.0)


def flags(*rows):
    return np.array([[bit == "1" for bit in row] for row in rows])


def tap_of(actions, decay=0.5):
    tap = ai.TAP(2, decay)
    for action in actions:
        tap.record(action)
    tap.consistency[:] = 10  # Beyond doubt.
    return tap


def test_the_tap_weighs_recent_actions_more():
    assert tap_of([0, NO_ACTION, 0, 1]).weights[0] == pytest.approx([0.75 / 1.75, 1 / 1.75])


def test_the_belief_is_bayes_rule():
    odds = np.array([0.8 * 0.8 * 0.2, 0.3 * 0.3 * 0.7])
    tap = tap_of([0, 0, 1], decay=1)
    assert READER.hypotheses(tap)[0] == pytest.approx([*odds / odds.sum(), 0], abs=1e-9)


def test_a_player_who_keeps_defying_the_belief_is_taken_to_have_no_style():
    styleless = {}
    for name, actions in {"steady": [0] * 24, "restless": [0, 1] * 12}.items():
        tap = ai.TAP(2, decay=0.5)
        for action in actions:
            READER.record(tap, np.array([action]), np.array([0]))
        styleless[name] = READER.hypotheses(tap)[0, -1]
    assert styleless["steady"] < 0.01 < 0.3 < styleless["restless"]


def test_an_action_of_no_style_is_no_evidence():
    counts = np.array([[[90.0, 10, 99]], [[10, 90, 0]], [[50, 50, 0]]])
    reader = PlayerModel(PlayerModel.fit(counts, np.array([0, 1, NO_STYLE])), 0.25)
    tap = ai.TAP(3)
    tap.record(2)
    assert style_belief(reader.hypotheses(tap))[0] == pytest.approx([0.5, 0.5])


def test_stage_one_is_the_intersection_or_else_the_union():
    candidates, met = ai.ActionIntegrator.combine(flags("110", "100"), flags("011", "001"))
    assert (candidates == flags("010", "101")).all()
    assert met.tolist() == [True, False]


def test_stage_two_is_epsilon_greedy_among_the_candidates():
    integrator = ai.ActionIntegrator(3, IntegratorSettings(epsilon=0.2), agents=1000)
    candidates, values = flags("101").repeat(1000, axis=0), np.tile([1.0, 9.0, 2.0], (1000, 1))
    actions, _ = integrator.select(candidates, values, (np.arange(1000) + 0.5) / 1000)
    assert np.bincount(actions).tolist() == [100, 0, 900]


def test_online_weights_follow_the_papers_update_up_to_their_limit():
    settings = IntegratorSettings(step_size=0.1, weight_limit=2, reference_rate=0.5)
    integrator = ai.ActionIntegrator(2, settings)
    integrator.reinforce(np.array([0]), np.array([10.0]))
    integrator.reinforce(np.array([1]), np.array([1.0]))
    assert integrator.weights[0] == pytest.approx([0.1 * (10 - 0), 0.1 * (1 - 5)])
    assert integrator.best(flags("11"), np.array([[0.0, 1.0]])).tolist() == [0]
    integrator.reinforce(np.array([0]), np.array([1000.0]))
    assert integrator.weights[0, 0] == 2


def everywhere(*values):
    return ActionValues(np.array(values, dtype=float), ())


STANCES = StancePolicy.solve(
    flags("100", "010"), np.eye(2), np.array([[[80.0, 20], [30, 70]]] * 2), 0.05, 0.9
)


@pytest.mark.parametrize(
    ("adviser", "expected"),
    [
        (STANCES, [0, 1]),
        (StyleValues([everywhere(9, -9, 1), everywhere(-9, 9, 1)], 0.0), [0, 1]),
        (None, [2, 2]),
    ],
)
def test_the_tap_alone_changes_the_choice_unless_there_is_no_pomdp(adviser, expected):
    chosen = []
    for tap in (tap_of([0] * 5), tap_of([1] * 5)):
        integrator = ai.ActionIntegrator(3, IntegratorSettings(epsilon=0))
        agent = ai.ImplantAgent(everywhere(0, 0, 1), 2.0, tap, READER, adviser, integrator)
        chosen += agent.choose(np.array([7]), flags("111")).actions.tolist()
    assert chosen == expected


def test_random_streams_are_uniform_and_the_same_for_integers_and_arrays():
    seed = derive_seed("test")
    numbers = uniform(np.full(20_000, seed), np.arange(20_000))
    assert numbers[:50].tolist() == [uniform(seed, draw) for draw in range(50)]
    assert np.histogram(numbers, 10, (0, 1))[0] == pytest.approx(2000, abs=170)
    assert abs(np.corrcoef(numbers[1:], numbers[:-1])[0, 1]) < 0.03
