import numpy as np
import pytest

import ai
from ai.mdp.action_values import ActionValues
from tests.ai.games import Market, Rowing, play


def markets(**rules):
    return {str(third): Market(third, **rules) for third in range(3)}


@pytest.mark.slow
@pytest.mark.parametrize(("unit", "fee"), [(1, 0), (1e-6, 0), (1, 50)])
def test_stalls_that_a_style_seldom_visits_do_not_spoil_adapting(unit, fee):
    model = ai.learn_implant(markets(unit=unit, fee=fee), 3, steps=2000, discount=0.3)
    for game in markets(unit=unit, fee=fee).values():
        totals = [play(ai.LiveImplant(model), game, seed)[1] for seed in range(5)]
        # Perfect play buys the right good on each of 30 turns.
        assert (np.mean(totals) + 30 * fee) / unit > 28


def test_an_unlikely_style_cannot_veto_an_action_that_it_never_tried():
    rows = [[0, 5, -np.inf], [0, -np.inf, -np.inf], [0, -1, -np.inf]]
    adviser = ai.StyleValues([ActionValues(np.array(row), ()) for row in rows], 0.0)
    advice = adviser.advise(np.array([[0.9, 0.1, 0]]), np.array([0]), np.ones((1, 3), dtype=bool))
    assert advice.values[0] == pytest.approx([0, 0.9 * 5 - 0.1, -np.inf])


@pytest.mark.slow
@pytest.mark.parametrize("unit", [1e-6, 1.0, 1e6])
def test_it_adapts_in_an_endless_game_whatever_the_unit_of_reward(unit):
    model = ai.learn_implant({"port": Rowing(0, unit), "starboard": Rowing(1, unit)}, 2, 1500, 0.5)
    for side in 0, 1:
        # Always pulling opposite earns 90, and ignoring the player 50 on average.
        assert play(ai.LiveImplant(model), Rowing(side, unit), seed=1, turns=100)[1] / unit > 75


def test_endless_games_share_the_pooled_steps_and_are_never_restarted():
    games = {"port": Rowing(0), "starboard": Rowing(1)}
    model = ai.learn_implant(games, 2, steps=960, discount=0.5)
    assert [game.steps for game in games.values()] == [960 + 480] * 2
    assert model.player.likelihood[-1, 0] == pytest.approx([0.5, 0.5], abs=0.05)
    assert all(game.age >= 480 for game in games.values())


@pytest.mark.parametrize("state", [0, (0, 0), (1, 2), (1, 0, 0), None, "a"])
def test_a_state_outside_the_space_is_refused(state):
    model = ai.learn_implant({"port": Rowing(0), "starboard": Rowing(1)}, 2, steps=20)
    with pytest.raises(ValueError, match="state must"):
        ai.LiveImplant(model).act(state)


@pytest.mark.parametrize("steps", [40, 1000])
def test_no_action_is_offered_where_it_was_seen_masked(steps):
    games = markets(masked=True, fee=5)
    model = ai.learn_implant(games, 3, steps, discount=0.5)
    single = ai.learn_model(games["0"], steps, discount=0.5)
    restless = ai.LiveImplant(model, tolerance=1e9, settings=ai.IntegratorSettings(epsilon=1))
    for stall in single.values.levels[0].keys:
        assert single.action(stall) != (stall + 1) % 4
    for stall in model.policies.worlds[-1].levels[0].keys:
        restless.act(stall)
        assert not restless.decision.candidates[0, (stall + 1) % 4]


def test_legal_overrules_what_was_learned():
    games = markets(masked=True)
    single, ally = ai.learn_model(games["0"], 500), ai.LiveImplant(ai.learn_implant(games, 3, 500))
    for action, legal in enumerate(np.eye(4)):
        assert single.action(0, legal) == ally.act(0, legal) == action


@pytest.mark.parametrize("mask", [[1, 1], [0, 0, 0, 0]])
def test_a_bad_mask_is_refused(mask):
    game = Market(0)
    game.reset = lambda seed=None: (0, {"action_mask": mask})
    with pytest.raises(ValueError, match="action_mask"):
        ai.learn_model(game, 10)


def test_restarting_one_row_of_a_batch_leaves_the_other_playing_on():
    def choices(restart):
        settings, legal = ai.IntegratorSettings(epsilon=1), np.ones((2, 9), dtype=bool)
        player = ai.PlayerModel(np.ones((2, 1, 1)), 0.1)
        parts = ai.TAP(1, players=2), player, None, ai.ActionIntegrator(9, settings, agents=2)
        agent, taken = ai.ImplantAgent(ActionValues(np.zeros(9), ()), 0.0, *parts), []
        agent.begin([11, 12])
        for turn in range(10):
            if restart and turn == 5:
                agent.begin([12], games=[1])
            taken.append(agent.choose(np.zeros(2, dtype=int), legal).actions)
            agent.observe(0, 0, 0.0)
        return np.array(taken).T.tolist()

    first, second = choices(restart=False)
    assert choices(restart=True) == [first, second[:5] * 2] != [first, second]
