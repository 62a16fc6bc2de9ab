"""`learn_implant` with a Box of observations, and its report."""

import json
import pickle
import shutil
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete

import ai
from ai.implant.training_players import TrainingPlayers
from ai.values.scaling import Moments, RewardScaling
from tests.ai import hunt, smithy
from tests.ai.games import Rowing, Tug, play, total_reward

SAMPLE = Path(__file__).parents[1] / "samples" / "implant-model-2.npz"  # Of `Tug`.


def tugs(**rules):
    return {"left": Tug(0.9, **rules), "right": Tug(0.1, **rules)}


@cache
def tug_model():
    return ai.learn_implant(tugs(), 2, 12_000, 0.5)


@pytest.mark.parametrize(
    "units",
    [{}, {"unit": 1e-7, "metre": 1e-6}, {"unit": 1e7, "fee": 1e9, "metre": 1e5, "origin": 1e11}],
    ids=["plain", "tiny", "huge"],
)
def test_it_reads_both_the_state_and_the_player_in_any_units(units):
    model = ai.learn_implant(tugs(**units), 2, 12_000, 0.5) if units else tug_model()

    def earned(adapts):
        allies = ((ai.LiveImplant(model, adapts=adapts), game) for game in tugs(**units).values())
        total = np.mean([total_reward(*pair, seed) for pair in allies for seed in range(20)])
        return (total + Tug.TURNS * units.get("fee", 0)) / units.get("unit", 1) / Tug.TURNS

    # Bracing earns the wind, which is uniform from 0 to 1, and pulling with the player earns 1.
    # So an ally that is right with chance p earns p² + (1 − p²) / 2 a turn.
    assert earned(adapts=False) == pytest.approx(0.625, abs=0.04)
    assert earned(adapts=True) == pytest.approx(0.905, abs=0.05)


def test_the_report_is_what_fresh_allies_earn():
    report = tug_model().report
    for adapts, reported in (True, report.adapting), (False, report.blind):
        games = [(game, seed) for game in tugs().values() for seed in range(40)]
        found = [total_reward(ai.LiveImplant(tug_model(), adapts=adapts), *each) for each in games]
        assert reported == pytest.approx(np.mean(found), abs=2)
    low, high = report.interval
    assert report.helps and 0 < low < report.gain < high
    assert np.mean(list(report.by_style.values())) == pytest.approx(report.gain)
    assert f"{report.games} fresh games" in str(report) and "a real gain" in str(report)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("make", [lambda: Tug(0.5), lambda: Rowing(0)], ids=["box", "discrete"])
def test_it_warns_where_the_styles_are_the_same(make, seed):
    with pytest.warns(UserWarning, match="Adapting earned .* More steps"):
        model = ai.learn_implant({"one": make(), "other": make()}, 2, 2000, 0.5, seed)
    assert not model.report.helps


def test_it_follows_a_change_of_style_and_hedges_beside_a_player_who_mixes():
    ally, breeze = ai.LiveImplant(tug_model()), np.array([[0.75, 0.5]])
    for pulls, wanted in ([0] * 12, 0), ([1] * 12, 1), ([0, 1] * 15, Tug.BRACE):
        for pull in pulls:
            ally.observe(pull, 0)
        assert ally.act(breeze) == wanted
    assert ally.act(breeze, legal=[False, True, False]) == 1


@pytest.mark.filterwarnings("error")
def test_progress_is_shown_only_when_asked_for_and_changes_nothing(capsys):
    quiet = ai.learn_implant(tugs(), 2, 5000, 0.5)
    assert capsys.readouterr() == ("", "")
    shown = ai.learn_implant(tugs(), 2, 5000, 0.5, progress=True)
    out, err = capsys.readouterr()
    assert (out, quiet.report) == ("", shown.report)
    assert err.count("Learning: ") > 10 and err.endswith(f"{shown.report}\n")


def test_each_network_has_the_same_steps_and_the_authors_games_are_left_alone():
    class Counted(Tug):
        steps = 0

        def step(self, action):
            Counted.steps += 1
            return super().step(action)

    ai.learn_implant(games := {"left": Counted(0.9), "right": Counted(0.1)}, 2, 8000, 0.5)
    in_report = 3 * 48 * Tug.TURNS
    assert Counted.steps - in_report == pytest.approx(2 * 8000, rel=0.05)
    assert not any(hasattr(game, "turn") for game in games.values())


def test_games_that_cannot_be_copied_are_played_as_they_are():
    games = tugs()
    for game in games.values():
        game.lock = threading.Lock()
    assert ai.learn_implant(games, 2, 5000, 0.5).report.helps


class Fuse(gymnasium.Env):
    """Waiting earns 1 a turn. Lighting the fuse earns 3, and either ends the game or does not."""

    observation_space, action_space = Box(0, 1, (1,)), Discrete(2)

    def __init__(self, is_final):
        self.is_final = is_final

    def reset(self, seed=None, options=None):
        return np.zeros(1), {}

    def step(self, lights):
        stops = lights and self.is_final, lights and not self.is_final
        return np.zeros(1), 1 + 2 * lights, *stops, {"player_action": None}


@pytest.mark.parametrize(("is_final", "best"), [(True, 0), (False, 1)])
def test_an_ending_forfeits_the_future_and_a_time_limit_does_not(is_final, best):
    model = ai.learn_implant(dict.fromkeys("ab", Fuse(is_final)), 1, 8000, 0.9)
    assert [ai.LiveImplant(model, adapts=each).act([0]) for each in (True, False)] == [best] * 2


def test_scaled_rewards_give_the_same_values_but_for_a_constant_and_a_unit():
    scaling, random = RewardScaling(0.9), np.random.default_rng(0)
    scaling.add(random.normal(-50, 3, 100), random.random(100) < 0.1)
    scaling.refit()

    def shift(rewards):
        ended, weights = np.arange(len(rewards)) == len(rewards) - 1, 0.9 ** np.arange(len(rewards))
        return weights @ rewards - scaling.unit * weights @ scaling(rewards, ended)

    assert shift(np.array([4.0])) == pytest.approx(shift(random.normal(0, 9, 17)))


def test_moments_in_parts_are_those_of_the_whole():
    rows, moments = np.random.default_rng(0).normal([1e9, 0, 7], [1, 1e-9, 0], (90, 3)), Moments(3)
    for part in np.split(rows, [1, 40]):
        moments.add(part)
    scaled = moments.scaling()(rows)
    assert scaled.mean(axis=0) == pytest.approx([0, 0, 0], abs=1e-5)
    assert scaled.std(axis=0) == pytest.approx([1, 1, 0], abs=1e-5)


def test_saving_recalling_and_pickling_change_no_decision(tmp_path):
    tug_model().save(tmp_path / "ally")
    loaded, first = ai.ImplantModel.load(tmp_path / "ally"), ai.LiveImplant(tug_model())
    play(first, Tug(0.1), seed=1)
    (recalled := ai.LiveImplant(loaded)).recall(json.loads(json.dumps(first.memory())))
    allies = first, recalled, pickle.loads(pickle.dumps(first)), ai.LiveImplant(loaded)
    *same, stranger = (play(ally, Tug(0.9), seed=2) for ally in allies)
    assert same == [same[0]] * 3 and stranger != same[0]
    assert loaded.report == tug_model().report


@pytest.mark.parametrize(
    "changes",
    [
        {"blind.scaling": np.zeros((2, 3))},
        {"adaptive.scaling": np.full((2, 8), np.nan)},
        {"adaptive.unit": np.array(-1.0)},
        {"likelihood": np.full((3, 1, 5), 0.2)},
    ],
)
def test_a_saved_network_whose_parts_do_not_fit_is_refused(tmp_path, changes):
    with np.load(SAMPLE) as stored:
        np.savez(tmp_path / "odd.npz", **dict(stored) | changes)
    with pytest.raises(ValueError, match="damaged"):
        ai.ImplantModel.load(tmp_path / "odd.npz")


@pytest.mark.parametrize(
    ("state", "complaint"),
    [([1, 2, 3], "hold 2 numbers"), ([0, np.nan], "number 1 is nan"), ("far", "array of numbers")],
)
def test_a_bad_state_is_refused(state, complaint):
    with pytest.raises(ValueError, match=complaint):
        ai.LiveImplant(ai.ImplantModel.load(SAMPLE)).act(state)


def test_a_box_past_the_limit_is_refused():
    games = tugs()
    for game in games.values():
        game.observation_space = Box(0, 1, (84, 84, 3))
    with pytest.raises(ValueError, match=r"21,168 numbers.* past the limit"):
        ai.learn_implant(games, 2)


IN_A_COPY = """
import sys
for name in "ai", "numba", "scipy", "threadpoolctl", "gymnasium":
    sys.modules[name] = None
from mine import brains
ally = brains.LiveImplant(brains.ImplantModel.load(sys.argv[1]))
for pull in [1] * 9:
    ally.observe(pull, 0)
print(ally.act([0.3, 0.5]), brains.OpponentModel([[1, 0], [0, 1]]).act() in (0, 1))
"""


def test_a_copy_under_another_name_plays_a_saved_model_with_only_numpy(tmp_path):
    shutil.copytree(Path(ai.__file__).parent, tmp_path / "mine" / "brains")
    printed = subprocess.check_output([sys.executable, "-c", IN_A_COPY, SAMPLE], cwd=tmp_path)
    assert printed.split() == [b"1", b"True"]


@pytest.mark.slow
@pytest.mark.parametrize("game", [hunt, smithy])
def test_it_comes_within_five_percent_of_a_hand_written_script(game):
    model = ai.learn_implant(game.styles(), 3, 200_000, game.DISCOUNT)
    games = [(env, seed) for env in game.styles().values() for seed in range(40)]
    learned, scripted = (
        np.mean([total_reward(new_ally(), *each) for each in games])
        for new_ally in (lambda: ai.LiveImplant(model), game.Script)
    )
    assert learned > 0.95 * scripted


def test_a_stand_in_fills_the_tap_with_anothers_actions_and_a_mixers_own_share_is_two_thirds():
    players, is_over = TrainingPlayers(400, 400, seed=0), np.zeros(400, dtype=bool)
    is_own = {True: [], False: []}
    for _ in range(400):
        players.record(np.arange(400))
        for game in range(0, 400, 4):
            is_own[bool(players.is_impostor[game])].append(players.history.shares[game, 0, game])
        assert players.move_on(is_over)[players.is_impostor].all()
    assert np.mean(is_own[True]) < 0.03
    # Of the other 88 spells in 100, ten are of mixers, whose share has the density 2s.
    assert np.mean(is_own[False]) == pytest.approx(1 - 10 / 88 / 3, abs=0.015)


def test_a_gain_is_seen_among_many_styles_of_which_neighbours_are_alike():
    assert ai.learn_implant({n: Tug(n / 40) for n in range(41)}, 2, 20_000, 0.5).report.helps


def test_a_wide_state_is_learned_too():
    space = Box(0, 1, (600,))
    games = {
        name: gymnasium.wrappers.TransformObservation(game, lambda s: np.resize(s, 600), space)
        for name, game in tugs().items()
    }
    assert ai.learn_implant(games, 2, 15_000, 0.5).report.helps
