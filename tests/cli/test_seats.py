"""Any agent can take either seat."""

import json
import subprocess
import sys

import pytest

from game.core import game as opening
from game.core.env import Seat
from game.core.players.lineup import names_in
from game.core.rules.engine import INTERPRETED
from game.modes import MODES, TYPED_NAMES
from game.storage.folders import shipped
from tests.faults.stand_ins import blank_model

each_mode = pytest.mark.parametrize("mode", TYPED_NAMES)
STEADY = {"boss": "wait", "duel": "guard"}
SOURCE = """
import json

class A:
    def act(self, view):
        return "wait" if "wait" in view.legal else "guard"

class Teller:
    def act(self, view):
        vector = view.observation
        assert set(view.legal) <= set(view.actions) and 0 <= vector.min() < vector.max() <= 1
        self.seen = [list(view.actions), vector.shape, str(vector.dtype)]
        return next(a for a in ("fireball", "guard") if a in view.legal)

    def observe(self, outcome):
        print(json.dumps([outcome.ended, outcome.won, *self.seen]))
"""
PICKLER = """
import pathlib, pickle

STORED = pathlib.Path(__file__).with_name("habit.bin")

class Habit:
    def __init__(self, move):
        self.move = move

class Loader:
    def act(self, view):
        return pickle.loads(STORED.read_bytes()).move

if __name__ == "__main__":
    STORED.write_bytes(pickle.dumps(Habit("shoot")))
"""


@pytest.fixture(autouse=True)
def own_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.py").write_text(SOURCE)


@pytest.fixture
def rounds(cli):
    def play(*flags):
        result = cli("watch", *flags, "--json", "--trace")
        assert (result.code, result.err) == (0, "")
        return result.json()["series"][0]["rounds"]

    return play


def actions(played, key="player_action"):
    return [turn[key] for turn in played["trace"]]


@pytest.mark.parametrize(
    ("mode", "name"), [(m, a) for m in TYPED_NAMES for a in MODES[m].agents_in(MODES[m].scenario())]
)
def test_every_agent_can_stand_in_for_the_player_or_take_over(rounds, mode, name):
    alone, late = rounds(mode, "--bot", f"{name},melee:{name}@5", "--rounds", 2)
    assert (alone["bot"], late["bot"]) == (name, f"melee:{name}@5")
    assert len(set(actions(alone)) - {"wait"}) > 1 and len(set(actions(late)[4:]) - {"wait"}) > 1


@each_mode
def test_a_class_plays_its_own_turns_of_a_lineup(rounds, mode):
    lineup = "a.py:A,melee:a.py:A@15,a.py:A:melee@4"
    alone, late, early = map(actions, rounds(mode, "--bot", lineup, "--rounds", 3))
    assert set(alone) == set(late[14:]) == set(early[:3]) == {STEADY[mode]}
    assert set(late[:14]) != {STEADY[mode]} != set(early[3:])


@pytest.mark.parametrize(
    ("spec", "names"),
    [
        ("a:b@15", ["a", "b"]),
        (r"C:\a.yaml:D:/b.py:B@3", [r"C:\a.yaml", "D:/b.py:B"]),
        ("a.py:A:/b.yaml@3,c", ["a.py:A", "/b.yaml", "c"]),
    ],
)
def test_only_a_colon_between_two_players_is_a_change(spec, names):
    assert names_in(spec) == names


@each_mode
@pytest.mark.parametrize("flag", ["--agent", "--bot"])
def test_a_class_is_told_of_the_end_and_shown_the_vector_in_either_seat(cli, mode, flag):
    result = cli("watch", mode, flag, "a.py:Teller", "--difficulty", "easy", "--json")
    (played,) = result.json()["series"][0]["rounds"]
    *earlier, last = map(json.loads, result.err.splitlines())
    won = played["score"] < 0 if (mode, flag) == ("duel", "--bot") else played["won"]
    assert [each[:2] for each in earlier] == [[False, False]] * (played["turns"] - 1)
    env = MODES[mode].env(MODES[mode].scenario(), 1, INTERPRETED)
    names = list(env.actions(Seat.PLAYER if flag == "--bot" else Seat.AGENT))
    assert last == [True, won, names, [len(env.feature_names)], "float32"]


def test_a_class_loads_what_its_file_pickled_when_run_directly(rounds, tmp_path):
    (tmp_path / "p.py").write_text(PICKLER)
    subprocess.run([sys.executable, "p.py"], check=True)
    (played,) = rounds("duel", "--agent", "p.py:Loader")
    assert set(actions(played, "agent_action")) == {"shoot"}


@pytest.mark.parametrize("command", ["watch", "play"])
def test_a_second_agent_is_an_error_that_says_what_to_use(cli, command):
    result = cli(command, "duel", "--agent", "cdms", "--agent", "oracle")
    assert (result.code, "--versus" in result.err, "evaluate" in result.err) == (2, True, True)


@pytest.mark.parametrize("name", ["script-4", "Turtle", "Slow_And_Sure", "slow and sure"])
def test_a_fourth_or_renamed_script_can_be_named_for_either_seat(
    rounds, tmp_path, monkeypatch, name
):
    monkeypatch.setattr(opening, "model_for", lambda _, scenario, *__: blank_model(scenario))
    text = shipped("data", "duel.yaml").read_text("utf-8").replace("script-2", "brawler")
    text = text.replace("\nscripts:", f"\nscripts:\n  {name}: {{weights: {{guard: 1}}}}")
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    (played,) = rounds("duel", "--scenario", "mine.yaml", "--agent", name, "--bot", "brawler")
    assert set(actions(played, "agent_action")) == {"guard"} and "strike" in actions(played)
