"""What the environments of both modes promise."""

import numpy as np
import pytest

from game.core.env import Seat
from game.core.rules.engine import COMPILED, INTERPRETED
from game.modes import MODES, TYPED_NAMES
from tests.boss.sandbox import small_scenario
from tests.duel.test_rules import SANDBOX as DUEL

BOSS = small_scenario("..... .PBA. .....", {"damage": 10})
SCENARIOS = {"boss": BOSS, "duel": DUEL}
each_mode = pytest.mark.parametrize("mode", TYPED_NAMES)
each_engine = pytest.mark.parametrize("engine", [INTERPRETED, COMPILED], ids=["plain", "compiled"])


def started(mode, count=1, engine=INTERPRETED, **changes):
    env = MODES[mode].env(SCENARIOS[mode].model_copy(update=changes), count, engine)
    env.reset(np.arange(count))
    return env


def step(env, player, agent):
    numbers = (env.actions(Seat.PLAYER).index(name) for name in (player, agent))
    return env.step(*(np.full(env.count, number) for number in numbers))


def vectors(env):
    return np.stack([env.observe(seat).vectors for seat in Seat], axis=1)


@pytest.mark.parametrize(
    ("mode", "actions", "limit", "turns", "terminated", "won"),
    [
        ("boss", ("slash", "slash"), 3, 3, False, [False, False]),
        ("boss", ("slash", "slash"), 60, 15, True, [True, True]),  # The ally falls on turn 10.
        ("boss", ("slash", "slash"), 15, 15, True, [True, True]),
        ("boss", ("wait", "wait"), 60, 20, True, [False, False]),
        ("duel", ("strike", "guard"), 3, 3, False, [False, True]),
        ("duel", ("guard", "guard"), 3, 3, False, [False, False]),
        ("duel", ("guard", "strike"), 40, 12, True, [True, False]),  # With fatigue from turn 10.
        ("duel", ("guard", "strike"), 12, 12, True, [True, False]),
    ],
)
def test_a_fall_terminates_and_the_turn_limit_truncates(
    mode, actions, limit, turns, terminated, won
):
    env = started(mode, turn_limit=limit)
    *earlier, last, after = (step(env, *actions) for _ in range(turns + 1))
    assert not any(each.ended[0] or each.won.any() for each in (*earlier, after))
    assert (last.terminated[0], last.truncated[0]) == (terminated, not terminated)
    assert last.won[:, 0].tolist() == won == [env.results(seat).won[0] for seat in Seat]
    assert (after.played[0], after.rewards.any(), env.turns[0]) == (False, False, turns)


@each_engine
@pytest.mark.parametrize(
    ("mode", "illegal", "instead"), [("boss", "east", "wait"), ("duel", "cleanse", "energize")]
)
def test_an_illegal_action_does_something_harmless(mode, illegal, instead, engine):
    env, expected = started(mode, 5, engine), started(mode, 5, engine)
    names = env.actions(Seat.PLAYER)
    assert not env.observe(Seat.PLAYER).legal[0, names.index(illegal)]
    wild = np.array([-1, -(2**62), len(names), 2**62])
    done = env.step(np.append(wild, names.index(illegal)), np.append(wild, 99))
    step(expected, instead, instead)
    assert (done.actions == names.index(instead)).all()
    assert np.array_equal(vectors(env), vectors(expected))


def test_the_ally_cannot_take_the_steps_that_only_the_player_has():
    env, expected = started("boss"), started("boss")
    assert "north" not in env.actions(Seat.AGENT)
    step(env, "wait", "north"), step(expected, "wait", "wait")
    assert np.array_equal(vectors(env), vectors(expected))


@each_mode
@each_engine
def test_a_partial_reset_starts_those_fights_afresh_and_leaves_the_rest(mode, engine):
    scenario, random = MODES[mode].scenario(), np.random.default_rng(0)
    used, untouched, fresh = (MODES[mode].env(scenario, 3, engine) for _ in range(3))
    choices = random.integers(len(used.actions(Seat.AGENT)), size=(30, 2, 3))
    for env in (used, untouched):
        env.reset(np.array([1, 2, 3]))
        for actions in choices[:15]:
            env.step(*actions)
    used.reset(np.array([9]), np.array([1]))
    fresh.reset(np.array([9, 9, 9]))
    assert used.turns.tolist() == [15, 0, 15]
    for actions in choices[15:]:
        assert np.array_equal(vectors(used)[[0, 2]], vectors(untouched)[[0, 2]])
        assert np.array_equal(vectors(used)[1], vectors(fresh)[1])
        for env in (used, untouched, fresh):
            env.step(*actions)


def test_the_duels_seats_see_each_other_as_mirror_images():
    one, other = started("duel"), started("duel")
    for actions in (("hex", "focus"), ("advance", "shoot"), ("strike", "guard")):
        first, second = step(one, *actions), step(other, *reversed(actions))
        assert np.array_equal(first.rewards, second.rewards[::-1])
        assert np.array_equal(vectors(one), vectors(other)[:, ::-1])
