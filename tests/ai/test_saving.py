import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ai
from ai.mdp.action_values import ActionValues
from tests.ai.games import Market, Rowing, play

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests" / "samples" / "implant-model-1.npz"  # Of `Rowing`.


def test_saving_changes_no_decision_however_small_the_rewards(tmp_path):
    games = {str(third): Market(third, unit=1e-7, masked=True) for third in range(3)}
    model = ai.learn_implant(games, 3, steps=1500, discount=0.5)
    model.save(tmp_path / "ally")
    assert [path.name for path in tmp_path.iterdir()] == ["ally"]
    loaded = ai.ImplantModel.load(tmp_path / "ally")
    for before, after in zip(model.policies.worlds, loaded.policies.worlds, strict=True):
        packed = ActionValues.from_arrays(before.to_arrays("t"), "t", 4)
        for table in after, packed:
            assert np.array_equal(table.look_up(np.arange(90)), before.look_up(np.arange(90)))
    assert play(ai.LiveImplant(loaded), games["1"], 1) == play(ai.LiveImplant(model), games["1"], 1)


def test_a_model_of_format_1_still_plays():
    ally = ai.LiveImplant(ai.ImplantModel.load(SAMPLE))
    assert play(ally, Rowing(0), seed=1, turns=100)[1] > 75
    assert ally.belief["port"] > 0.5


def rewritten(path, header=None, **changes):
    with np.load(SAMPLE) as stored:
        arrays = dict(stored) | changes
    arrays["header"] = np.array(json.dumps(json.loads(str(arrays["header"])) | (header or {})))
    np.savez(path, **arrays)
    return path


def test_a_newer_model_is_called_newer(tmp_path):
    with pytest.raises(ValueError, match="newer version"):
        ai.ImplantModel.load(rewritten(tmp_path / "new.npz", {"version": 3}))


@pytest.mark.parametrize(
    "changes",
    [
        {"header": {"styles": ["one"]}},
        {"header": {"actions": 3}},
        {"header": {"sizes": [0, 2]}},
        {"likelihood": np.full((3, 1, 2), np.inf)},
        {"likelihood": np.array([print], dtype=object)},
        {"world0.values": np.full((2, 7), np.nan)},
    ],
)
def test_a_model_whose_parts_are_wrong_is_refused(tmp_path, changes):
    with pytest.raises(ValueError, match="damaged"):
        ai.ImplantModel.load(rewritten(tmp_path / "odd.npz", **changes))


@pytest.mark.parametrize("length", [0, 1, 100, -30])
def test_a_model_cut_short_is_refused(tmp_path, length):
    (tmp_path / "short").write_bytes(SAMPLE.read_bytes()[:length])
    with pytest.raises(ValueError, match="damaged"):
        ai.ImplantModel.load(tmp_path / "short")


def new_ally():
    return ai.LiveImplant(ai.ImplantModel.load(SAMPLE))


def ally_game(ally, side):
    return play(ally, Rowing(side), seed=side), ally.belief


def new_rival():
    return ai.CDMS({"high": abs, "low": int}, ai.Monitor(2, alert_below=-3))


def rival_game(rival, side):
    rival.begin()
    used = []
    for turn in range(12):
        used.append(rival.system)
        rival.observe(side, 1 if rival.system == ("low", "high")[side] else -1, ended=turn == 11)
    return used, rival.profile.name, rival.weights


AGENTS = pytest.mark.parametrize(("new", "game"), [(new_ally, ally_game), (new_rival, rival_game)])


@AGENTS
def test_an_agent_that_is_recalled_or_pickled_plays_on_the_same(new, game):
    first, recalled = new(), new()
    game(first, 1), game(first, 0)
    recalled.recall(json.loads(json.dumps(first.memory(), allow_nan=False, sort_keys=True)))
    pickled = pickle.loads(pickle.dumps(first))
    assert game(first, 0) == game(recalled, 0) == game(pickled, 0) != game(new(), 0)


def damaged(value):
    """Every copy of a JSON value with one part spoilt."""
    yield from (None, float("nan"), [[]], 10**400)
    if isinstance(value, dict):
        for key in value:
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: part} for part in damaged(value[key]))
    elif isinstance(value, list):
        yield from ([*value[:-1], part] for part in damaged(value[-1]))


@AGENTS
def test_a_damaged_memory_is_refused_and_changes_nothing(new, game):
    source, agent = new(), new()
    game(source, 0), game(agent, 1)
    before = agent.memory()
    for stored in [*damaged(source.memory()), source.memory() | {"version": 2}]:
        with pytest.raises(ValueError, match="must"):
            agent.recall(stored)
        assert agent.memory() == before


WITHOUT_NUMBA = """
import sys
import ai
from ai.compiling import CompilerMissingError, Kernel, can_compile

assert "numba" not in sys.modules
sys.modules["numba"] = None
assert not can_compile()
ai.LiveImplant(ai.ImplantModel.load(sys.argv[1])).act((1, 0))
ai.CDMS({"only": abs}, 1).observe(0, 1, ended=True)
ai.solve_pomdp([[[1]]], [[[1]]], [[1]], 0.5, [1])
try:
    Kernel(lambda: 1)()
except CompilerMissingError as error:
    print(error)
"""


def test_playing_needs_no_numba():
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_NUMBA, SAMPLE], cwd=ROOT)
    assert b"needs numba" in printed
