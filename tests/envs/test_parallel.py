import pickle
import warnings

import pytest

from game.envs import parallel_env
from game.modes import MODES

checks = pytest.importorskip("pettingzoo.test", reason="PettingZoo needs Python 3.14 or older")


def named(env, observation):
    return dict(zip(env.feature_names, observation.tolist(), strict=True))


@pytest.mark.parametrize("mode", MODES)
def test_pettingzoos_checkers_find_nothing(mode):
    with warnings.catch_warnings(action="error", category=UserWarning):
        checks.parallel_api_test(parallel_env(mode))
        checks.parallel_seed_test(lambda: parallel_env(mode))


def test_the_duel_is_zero_sum_and_each_side_sees_itself_first():
    env = parallel_env("duel")
    env.reset(seed=0)
    actions = env.action_names["rival"]
    seen, rewards, *_ = env.step(
        {"player": actions.index("strike"), "rival": actions.index("guard")}
    )
    assert rewards == {"player": -44, "rival": 44}
    assert named(env, seen["player"])["health.me"] == pytest.approx(0.956)
    assert named(env, seen["rival"])["health.foe"] == pytest.approx(0.956)


@pytest.mark.parametrize("illegal", ["cleanse", 99, -3])
def test_an_illegal_action_in_a_duel_gains_energy(illegal):
    env = parallel_env("duel")
    _, infos = env.reset(seed=0)
    actions = env.action_names["rival"]
    assert not infos["player"]["action_mask"][actions.index("cleanse")]
    number = actions.index(illegal) if illegal in actions else illegal
    seen = env.step({"player": number, "rival": actions.index("focus")})[0]["player"]
    assert named(env, seen)["last_action.me.energize"] == 1


@pytest.mark.parametrize("resets", [0, 1])
def test_copies_of_an_unseeded_environment_roll_their_own_dice_and_seeded_ones_agree(resets):
    def fights(seed):
        original, found = parallel_env("boss"), set()
        for _ in range(resets or seed is not None):
            original.reset(seed=seed)
        for copy in (pickle.loads(pickle.dumps(original)) for _ in range(8)):
            copy.reset()
            seen = []
            while copy.agents:
                seen.append(copy.step(dict.fromkeys(copy.agents, 1 + len(seen) % 3))[1]["player"])
            found.add(tuple(seen))
        return len(found)

    assert fights(seed=None) > 1 == fights(seed=4)
