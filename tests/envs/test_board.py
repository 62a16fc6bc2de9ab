"""The board's environments, in which a turn is taken in steps."""

import gymnasium
import numpy as np
import pytest

from ai.chance import pick
from game.board.rules.structs import Board, Unit
from game.core.env import Seat
from game.envs import parallel_env
from game.storage.errors import InputError
from game.storage.folders import shipped
from tests.envs.test_environments import make, named, same

BOARDS = ("quay", "throne", "tide", "eclipse", "trail")


def file_of(name):
    return shipped("data", "scenarios", f"{name}.yaml")


def legal_names(env):
    return {
        name
        for name, is_legal in zip(env.action_names, env.action_masks(), strict=True)
        if is_legal
    }


def take(env, *steps):
    for step in steps:
        assert step in legal_names(env)
        observation, *rest = env.step(env.action_names.index(step))
    return named(env, observation), *rest


def plane(seen, name):
    return {key[-2:] for key, value in seen.items() if key[:-3] == name and value}


def test_the_planes_are_the_quays_map():
    env = make("BoardAlly", scenario=file_of("quay"))
    seen = named(env, env.reset(seed=0)[0])
    rows = "~X.X~X.X~ ~...~...~ X.......X ..~.D.~.. ..~.P.~.. .D..A..D. ~~.....~~".split()  # noqa: SIM905
    for name, letter in {
        "pit": "~",
        "entry": "X",
        "defended": "D",
        "me": "A",
        "partner": "P",
    }.items():
        tiles = {
            f"{'abcdefghi'[x]}{y + 1}" for y in range(7) for x in range(9) if rows[y][x] == letter
        }
        assert plane(seen, name) == tiles
    assert (len(plane(seen, "foe")), seen["unit2.health"]) == (3, pytest.approx(16 / 21))
    assert (seen["unit0.across"], seen["unit0.down"]) == (0.5, pytest.approx(0.5 - 1 / 14))
    assert (seen["unit7.flies"], seen["unit7.shape.blast"], seen["unit6.shape.arc"]) == (1, 1, 1)
    assert (seen["goal.clear"], seen["held.jab"], seen["held.slash"], seen["my_turn"]) == (
        1,
        1,
        0,
        1,
    )


def test_a_step_is_shown_at_once_and_the_turn_is_played_with_its_last():
    env = make("BoardHero", scenario=file_of("tide"), agent="scripted", relics="harpoon")
    env.reset(seed=0)
    move = min(name for name in legal_names(env) if len(name) == 2 and name[0] in "cde")
    seen, reward, *_ = take(env, move)
    assert (plane(seen, "me"), seen["has_moved"], seen["turn"], reward) == ({move}, 1, 0, 0)
    assert not any(len(name) == 2 for name in legal_names(env))
    seen, *_ = take(env, "end")
    assert (seen["has_moved"], seen["turn"]) == (0, pytest.approx(1 / 6))


@pytest.mark.parametrize("illegal", [1, -1, 10_000])
def test_an_illegal_step_ends_the_turn(illegal):
    env, expected = (make("BoardAlly", scenario=file_of("quay")) for _ in range(2))
    env.reset(seed=3), expected.reset(seed=3)
    assert same(env.step(illegal), expected.step(expected.action_names.index("end")))


def test_the_tap_is_of_the_players_abilities_and_starts_blank():
    env = make("BoardHero", scenario=file_of("quay"), agent="scripted", relics=["pilgrim-staff"])
    for _ in range(2):
        assert named(env, env.reset(seed=0)[0])["tap.ward"] == 0
        seen, *_ = take(env, "e5", "ward 0")
        assert (seen["tap.ward"], seen["carried.pilgrim_staff"], seen["held.swap"]) == (1, 0.5, 1)
        assert seen["belief.healer"] > 0.7


@pytest.mark.parametrize("board", ["quay", "tide"])
def test_the_allys_observation_does_not_depend_on_the_relics(board):
    def first_turn(relics):
        env = make("BoardAlly", scenario=file_of(board), relics=relics)
        return env.reset(seed=1)[0].tolist(), take(env, "d5")[0], legal_names(env)

    assert first_turn("harpoon") == first_turn(["Longbow", "feather", "spyglass", "gauntlet"])


# What is left of a turn that has been played, or is a bot's own, or follows from other fields.
UNSEEN = {
    *("occupied", "harm", "leader_fell", "goal_met", "bursting", "has_stayed", "parried_style"),
    *("landed", "finishable", "clashed", "sprung", "made", "thorns_style"),
    *("ignores_hazards", "ignores_friendly_fire", "is_logged", "event_count", "events", "units"),
}


@pytest.mark.parametrize(
    "field", [name for name in Board.__annotations__ | Unit.__annotations__ if name not in UNSEEN]
)
def test_the_observation_changes_with_each_thing_on_the_board(field):
    env = make("BoardAlly", scenario=file_of("quay"))
    before, batch = env.reset(seed=0)[0], env._batch
    board = batch.env.fights[0].board
    record = board if field in Board.__annotations__ else board.units[0 if field == "thorns" else 5]
    foe, ability = 1 << 5, 1 << 1
    bits = {"exposed": foe, "goaded": foe, "resting": ability, "used": ability}
    record[field] = bits.get(field, 2 if record[field] == 1 else 1)
    assert not np.array_equal(batch.observe(Seat.AGENT)[0][0], before)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("name", ["BoardAlly", "BoardHero"])
def test_fights_of_a_vector_that_are_at_different_steps_play_as_they_would_alone(name, board):
    name, random = f"AdaptiveArena/{name}-v0", np.random.default_rng(0)
    native, synchronous = (
        gymnasium.make_vec(name, 3, mode, scenario=file_of(board))
        for mode in ("vector_entry_point", "sync")
    )
    synchronous.reset(seed=1)
    info = native.reset(seed=1)[1]
    for _ in range(40):
        actions = pick(info["action_mask"], random.random(3))
        step = native.step(actions)
        assert same(step, synchronous.step(actions))
        assert native.observation_space.contains(step[0])
        info = step[-1]


def test_in_parallel_the_ally_goes_first_and_the_player_sees_what_it_did():
    pytest.importorskip("pettingzoo")
    env = parallel_env("board", scenario=file_of("quay"), relics="longbow")
    names = env.action_names["ally"]
    env.reset(seed=0)
    assert env.action_masks()["player"].nonzero()[0].tolist() == [names.index("end")]
    env.step({"ally": names.index("d5"), "player": names.index("f5")})  # The player's is ignored.
    if env.action_masks()["ally"].sum() > 1:
        env.step({"ally": 0, "player": 0})
    observations, *_ = env.step({"ally": 0, "player": names.index("e6")})
    player, ally = (named(env, observations[seat]) for seat in ("player", "ally"))
    assert (plane(player, "partner"), plane(player, "me"), plane(ally, "partner")) == (
        {"d5"},
        {"e6"},
        {"e5"},
    )
    assert (player["my_turn"], ally["my_turn"], player["turn"]) == (1, 0, 0)
    assert (player["carried.longbow"], ally["carried.longbow"]) == (0.5, 0)
    observations, rewards, *_ = env.step({"ally": 0, "player": 0})
    assert named(env, observations["ally"])["my_turn"] == 1 and len(set(rewards.values())) == 1


def test_a_wrong_relic_or_scenario_is_explained():
    with pytest.raises(InputError, match="did you mean 'longbow'"):
        make("BoardAlly", relics="longbw")
    with pytest.raises(InputError, match="rules: board"):
        make("BoardAlly", scenario=shipped("data", "boss.yaml"))
    with pytest.raises(InputError, match="board fight"):
        make("Ally", relics="longbow")


@pytest.mark.parametrize("name", ["BoardAlly", "BoardHero"])
def test_a_picture_shows_a_step_before_the_turn_is_played(name):
    env = make(name, scenario=file_of("tide"), render_mode="rgb_array")
    env.reset(seed=0)
    before = env.render()
    assert take(env, max(step for step in legal_names(env) if len(step) == 2))[0]["turn"] == 0
    assert (env.render() != before).any()
