import json
import pickle
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game.cli.main import main
from game.core.env import Seat
from game.envs import ENVIRONMENTS
from game.modes import MODES
from game.storage.errors import InputError
from game.storage.folders import shipped
from tests.faults.process import ROOT

each_id = pytest.mark.parametrize("name", ENVIRONMENTS)


def make(name, **keywords):
    return gymnasium.make(f"AdaptiveArena/{name}-v0", **keywords).unwrapped


def named(env, observation):
    return dict(zip(env.feature_names, observation.tolist(), strict=True))


def episode(env, choose, seed=1):
    observation, info = env.reset(seed=seed)
    steps = []
    while "won" not in info:
        assert env.observation_space.contains(observation)
        observation, *rest, info = env.step(choose(info["action_mask"]))
        steps.append((observation.tolist(), *rest))
    return steps, info["won"]


def first_legal(mask):
    return int(mask.argmax())


@each_id
def test_gymnasiums_checker_finds_nothing(name):
    with warnings.catch_warnings(action="error", category=UserWarning):
        check_env(gymnasium.make(name, render_mode="rgb_array").unwrapped)


def test_every_seat_of_every_mode_has_an_id():
    assert sorted(ENVIRONMENTS.values()) == sorted((mode, seat) for mode in MODES for seat in Seat)


@each_id
def test_action_masks_gives_the_infos_mask_as_flags(name):
    for env in gymnasium.make(name).unwrapped, gymnasium.make_vec(name, 2):
        env.reset(seed=0)
        mask = env.step(env.action_masks().argmax(axis=-1))[-1]["action_mask"]
        assert env.action_masks().dtype == bool and np.array_equal(env.action_masks(), mask)


@each_id
def test_the_other_seat_carries_nothing_from_one_episode_to_the_next(name):
    env = gymnasium.make(name)
    assert episode(env, first_legal) == episode(env, first_legal)


@each_id
def test_the_vector_environment_plays_as_the_single_one_and_then_restarts(name):
    steps, won = episode(gymnasium.make(name), first_legal, seed=5)
    envs = gymnasium.make_vec(name, num_envs=1)
    _, info = envs.reset(seed=5)
    for expected in steps:
        observations, *rest, info = envs.step(info["action_mask"].argmax(axis=1))
        assert (observations[0].tolist(), *(each[0] for each in rest)) == expected
    assert (info["_won"][0], info["won"][0]) == (True, won)
    observations, *rest, info = envs.step([0])
    assert [each[0] for each in rest] == [0, False, False]
    assert named(envs, observations[0])["turn"] == 0 and "won" not in info


def test_each_fight_of_a_vector_changes_style_on_its_own_turn(tmp_path):
    for action in ("strike", "shoot"):
        (tmp_path / f"{action}.yaml").write_text(f"name: a\nmode: duel\nsequence: [{action}]")
    spec = f"{tmp_path}/strike.yaml:{tmp_path}/shoot.yaml@3"
    envs = gymnasium.make_vec("AdaptiveArena/Rival-v0", num_envs=8, bot=spec)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(90):
        for seen in (named(envs, each) for each in envs.step(envs.action_space.sample())[0]):
            turn = round(seen["turn"] * 120)
            assert seen["last_action.foe.strike"] == (1 <= turn < 3)
            assert seen["last_action.foe.shoot"] == (turn >= 3)


def test_the_hero_is_shown_the_allys_move_and_the_ally_is_shown_none():
    for name, shown in (("Hero", 1), ("Ally", 0)):
        seen = named(env := make(name), env.reset(seed=0)[0])
        assert sum(value for key, value in seen.items() if key.startswith("announced.")) == shown


def test_running_out_of_turns_is_truncation_and_a_new_scenario_needs_no_build(tmp_path, home):
    rules = shipped("data", "boss.yaml").read_text("utf-8")
    (path := tmp_path / "short.yaml").write_text(rules.replace("turn_limit: 80", "turn_limit: 14"))
    steps, won = episode(make("Ally", scenario=path, difficulty="easy"), first_legal)
    assert (len(steps), steps[-1][2:], won) == (14, (False, True), False)
    assert not (home / "models").exists()


@pytest.mark.parametrize(("name", "flag"), [("Ally", "--agent"), ("Duellist", "--bot")])
def test_a_class_of_the_users_own_is_given_the_same_vector(name, flag, tmp_path, capsys):
    source = (
        "class Spy:\n  def act(self, view):\n    print([view.observation.tolist(), view.actions])"
    )
    (path := tmp_path / "spy.py").write_text(f"{source}\n    return view.legal[0]")
    mode = ENVIRONMENTS[f"AdaptiveArena/{name}-v0"][0]
    assert main(["watch", mode, flag, f"{path}:Spy", "--json"]) == 0
    first = capsys.readouterr().err.splitlines()[0].replace("'", '"').replace("(", "[")
    env = make(name)
    assert json.loads(first.replace(")", "]")) == [env.reset()[0].tolist(), list(env.action_names)]


@each_id
def test_a_picture_shows_the_fight_moving_on(name):
    envs = gymnasium.make_vec(name, num_envs=2, render_mode="rgb_array")
    envs.reset(seed=0)
    before = envs.render()
    for _ in range(3):
        envs.step([2, 3])
    after = envs.render()
    assert [(each.shape, each.dtype) for each in after] == [((540, 960, 3), np.uint8)] * 2
    assert (before[0] != after[0]).any() and (after[0] != after[1]).any()


def test_a_wrong_keyword_is_explained():
    with pytest.raises(InputError, match="did you mean 'ranged'"):
        make("Ally", bot="rangd")
    with pytest.raises(InputError, match="unknown difficulty"):
        make("Hero", difficulty="brutal")
    with pytest.raises(TypeError, match="`agent`"):
        make("Rival", agent="cdms")


def same(first, second):
    """Of what `reset` or `step` gives, without the info."""
    return all(map(np.array_equal, first[:-1], second[:-1]))


@each_id
@pytest.mark.parametrize("seed", [3, [7, 7, 1]])
def test_the_native_vector_is_a_synchronous_one_in_seeds_masks_and_time_limits(name, seed):
    pair = [
        gymnasium.make_vec(name, 3, mode, max_episode_steps=3)
        for mode in ("vector_entry_point", "sync")
    ]
    assert same(*(envs.reset(seed=seed) for envs in pair))
    random, truncations = np.random.default_rng(0), 0
    for turn in range(25):
        if turn in (4, 12):
            seeds, mask = [turn, None, None], np.array([True, False, turn == 12])
            assert same(*(envs.reset(seed=seeds, options={"reset_mask": mask}) for envs in pair))
        actions = random.integers(pair[0].single_action_space.n, size=3)
        native, synchronous = (envs.step(actions) for envs in pair)
        assert same(native, synchronous)
        truncations += native[3].sum()
    assert truncations >= 3
    for envs in pair:
        envs.reset(seed=[4, 5, 6])
        assert envs.np_random_seed == (4, 5, 6)


def test_the_seeds_are_listed_in_the_fights_order_after_a_reset_that_was_refused():
    envs = gymnasium.make_vec("AdaptiveArena/Rival-v0", 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.reset(seed=1, options={"reset_mask": np.array([False, True])})
    envs.reset(seed=[4, 5])
    assert envs.np_random_seed == (4, 5)


def test_the_native_vector_refuses_what_gymnasiums_do():
    envs = gymnasium.make_vec("AdaptiveArena/Rival-v0", 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ValueError, match="one for each"):
        envs.reset(seed=[1, 2, 3])
    with pytest.raises(ValueError, match="reset_mask"):
        envs.reset(options={"reset_mask": np.array([1, 0])})


OTHER_SEATS = [
    *(
        (name, {"agent": a.name})
        for name, mode in (("Hero", "boss"), ("Duellist", "duel"), ("BoardHero", "board"))
        for a in MODES[mode].agents
    ),
    *(("Ally", {"bot": bot}) for bot in ("melee:ranged@3,healer", "planner", "careless", "oracle")),
    ("BoardAlly", {"bot": "melee:ranged@2,healer"}),
    *(("Rival", {"bot": bot}) for bot in ("trickster", "cdms-plus", "script-1")),
]


@pytest.mark.parametrize(("name", "keywords"), OTHER_SEATS, ids=str)
def test_a_pickled_environment_goes_on_from_the_same_turn(name, keywords):
    env = gymnasium.make(f"AdaptiveArena/{name}-v0", **keywords)
    env.reset(seed=2)
    env.step(2)
    copy = pickle.loads(pickle.dumps(env))
    for action in 2, 3, 2, 4, 1, 2:
        step = env.step(action)
        assert same(copy.step(action), step)
        if step[2]:
            break


@each_id
def test_a_pickled_vector_goes_on_and_draws_its_own_fights(name):
    envs = gymnasium.make_vec(name, 2, render_mode="rgb_array")
    envs.reset(seed=2)
    envs.render()
    copy = pickle.loads(pickle.dumps(envs))
    for _ in range(4):
        assert same(copy.step([2, 3]), envs.step([2, 3]))
    assert np.array_equal(copy.render(), envs.render())


def test_an_environment_with_a_class_of_the_users_own_unpickles_in_another_process(tmp_path):
    source = "class Second:\n    def act(self, view):\n        return view.legal[1]"
    (path := tmp_path / "mine.py").write_text(source)
    env = make("Duellist", agent=f"{path}:Second")
    env.reset(seed=1)
    env.step(2)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).step(2)[0].tolist())"
    out = subprocess.check_output(
        [sys.executable, "-c", program], input=pickle.dumps(env), cwd=ROOT
    )
    assert json.loads(out) == env.step(2)[0].tolist()


def test_pictures_are_drawn_after_pygame_has_quit():
    """In a process of its own, since a stale font can crash one."""
    program = """
import gymnasium, pygame, game.envs
for name in "Ally", "Rival", "Hero":
    env = gymnasium.make(f"AdaptiveArena/{name}-v0", render_mode="rgb_array")
    env.reset(seed=0)
    env.step(2)
    assert env.render().any()
    pygame.quit()
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
