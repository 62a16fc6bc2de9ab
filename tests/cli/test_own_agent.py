"""`--agent FILE.py:Class`."""

import csv
import json
import re
from pathlib import Path

import pytest

from game.core.game import Game
from game.core.players.own_class import split_spec
from game.core.setup import Setup
from game.modes import MODES
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.storage.settings import load_settings

DOCS = (Path(__file__).parents[2] / "docs" / "agents.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", DOCS, re.S)
STARTERS = dict(zip(("duel", "boss", "board"), EXAMPLES, strict=True))
each_mode = pytest.mark.parametrize("mode", ["boss", "duel"])

LUCKY = """
class Lucky:
    def act(self, view):
        return view.random.choice(view.legal)
"""
PUBLISHED = """
import ai
from ai.cdms.manager import ProfileManager, accumulate
from ai.cdms.monitor import Monitor

class Published:
    cdms = None

    def begin(self, game):
        self.classes = game.scenario.styles
        if not self.cdms:
            names = ["script-1", "script-2", "script-3"]
            scripts = {name: lambda view, name=name: view.ask(name) for name in names}
            weights = dict(zip(names, [1000, 999, 998]))
            manager = ProfileManager(weights, game.model.threshold, accumulate(10))
            self.cdms = ai.CDMS(scripts, Monitor(len(self.classes), -100, 8), manager)
        self.cdms.begin()

    def act(self, view):
        return self.cdms.act(view)

    def observe(self, outcome):
        self.cdms.observe(self.classes.index(outcome.player_class), outcome.gain, outcome.ended)
"""
SCRIPTED = """
import numpy as np
from game.boss.agents.script import follow_script

class Scripted:
    def begin(self, game):
        self.game = game

    def act(self, view):
        game, names = self.game, list(self.game.classes)
        legal = np.isin([names], view.legal)
        (number,) = follow_script(game.scenario, game.model.script, np.array([view.state]), legal)
        return names[number]
"""
SPY = """
import dataclasses, json

def tell(kind, value):
    fields = [field.name for field in dataclasses.fields(value) if field.repr]
    print(json.dumps([kind, {name: getattr(value, name) for name in fields}], default=vars))

class Spy:
    def act(self, view):
        tell("view", view)
        return view.random.choice(view.legal)

    def observe(self, outcome):
        tell("outcome", outcome)
"""


@pytest.fixture
def agent(tmp_path):
    def write(source, name="My Agents/First_try.py"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(source, "utf-8")
        classes = re.findall(r"^class (\w+)", source, re.M)
        return f"{path}:{classes[-1] if classes else 'A'}"

    return write


@pytest.fixture
def series(cli):
    return lambda *flags: cli("watch", *flags, "--json", "--trace").json()["series"]


def told(result, kind):
    return [fields for each, fields in map(json.loads, result.err.splitlines()) if each == kind]


@pytest.mark.parametrize(("mode", "baseline"), [("duel", "script-1"), ("boss", "random")])
def test_the_starters_in_the_docs_beat_a_baseline(cli, agent, mode, baseline):
    assert len(STARTERS[mode].splitlines()) <= 22
    scores = [
        sum(each["rounds"][0]["score"] for each in cli(*flags).json()["series"])
        for name in (agent(STARTERS[mode]), baseline)
        for flags in [("watch", mode, "--agent", name, "--series", 6, "--json")]
    ]
    assert scores[0] > scores[1]


@pytest.mark.parametrize(
    ("mode", "source", "built_in"),
    [("duel", PUBLISHED, "cdms"), ("boss", SCRIPTED, "scripted")],
    ids=["duel", "boss"],
)
def test_a_class_can_play_exactly_as_a_built_in_agent(series, agent, mode, source, built_in):
    def play(name):
        played = series(
            mode, "--agent", name, "--bot", "melee,ranged", "--rounds", 3, "--series", 2
        )
        return [
            (fight["score"], [turn["agent_action"] for turn in fight["trace"]])
            for each in played
            for fight in each["rounds"]
        ]

    assert play(agent(source)) == play(built_in)


@each_mode
def test_its_luck_repeats_and_a_series_is_the_same_alone(series, agent, mode):
    flags = (mode, "--agent", agent(LUCKY), "--rounds", 2)
    batch = series(*flags, "--series", 3, "--seed", 4)
    assert batch[2] == series(*flags, "--seed", 6)[0]
    assert batch[1]["rounds"] != batch[2]["rounds"]


@each_mode
def test_it_is_shown_what_the_docs_list_and_its_printing_spares_the_json(cli, agent, mode):
    result = cli("watch", mode, "--agent", agent(SPY), "--json", "--trace")
    assert result.json()["agent"] == "First_try.py:Spy"
    section = DOCS.split("\n## ")[1 if mode == "duel" else 2]
    assert all(
        f"`{name}`" in section for kind in ("view", "outcome") for name in told(result, kind)[0]
    )
    assert len(told(result, "outcome")) == result.json()["series"][0]["rounds"][0]["turns"]


def test_the_rivals_view_agrees_with_the_screen(cli, agent, tmp_path):
    flags = ("--bot", "healer", "--record", tmp_path / "r.json", "--json")
    views = told(cli("watch", "duel", "--agent", agent(SPY), *flags), "view")
    (record,) = json.loads((tmp_path / "r.json").read_bytes())["replay"]["rounds"]
    frames = [*record["frames"], *(turn["after"] for turn in record["turns"])]
    for view, frame in zip(views, frames[:-1], strict=True):
        shown = [each | {"statuses": list(each["statuses"])} for each in frame["fighters"]]
        assert [view["player"], view["me"], view["turn"]] == [*shown, frame["turn"]]
        assert view["distance"] == record["stage"]["distances"][frame["distance"]]
    assert any(view["me"]["statuses"] != view["player"]["statuses"] for view in views)


def test_the_allys_view_agrees_with_the_screen(cli, agent, tmp_path):
    flags = ("--record", tmp_path / "r.json", "--json")
    views = told(cli("watch", "boss", "--agent", agent(SPY), *flags), "view")
    (record,) = json.loads((tmp_path / "r.json").read_bytes())["replay"]["rounds"]
    frames = [*record["frames"], *(turn["after"] for turn in record["turns"])]
    for view in views:
        frame = frames[view["turn"] - 1]
        player, ally = frame["units"][:2]
        assert view["threatened"] == bool(
            frame["threat"] and ally["tile"] in frame["threat"]["tiles"]
        )
        assert view["same_target"] == (player["target"] == ally["target"])
        assert (view["tap"], view["belief"]) == (
            frame["reading"]["tap"],
            frame["reading"]["belief"],
        )
        assert not set(view["legal"]) & set(ally["cooldowns"])
        marks = {status for unit in frame["units"] for status in unit["statuses"]}
        assert {*view["can_finish"], *view["player_can_finish"]} <= marks
    assert any(view["player_can_finish"] for view in views)


@each_mode
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n\nclass A:\n  pass", "A needs a method `act"),
        ("class A:\n  def act(self, view):\n    return 'dance'", "line 2: A.act returned 'dance'"),
        ("class A:\n  def act(self, view): pass", "line 2: A.act returned None on turn 1"),
        (LUCKY + "    def memory(self): return {1}", "line 5: Lucky.memory must return JSON"),
        (LUCKY + "    mode = 'chess'", "so it cannot play"),
        ("x = 1", "unknown class 'A'"),
    ],
)
def test_a_fault_is_one_message_with_the_file_and_line(cli, agent, mode, source, message):
    result = cli("watch", mode, "--agent", agent(source), "--player", "A", "--json")
    assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert "First_try.py" in result.err and message in result.err


@each_mode
@pytest.mark.parametrize(
    ("source", "line", "error"),
    [
        ("x = 1\nclass A(:\n", 2, "SyntaxError"),
        ("import no_such_thing\nclass A: pass", 1, "ModuleNotFoundError"),
        ("class A:\n  def act(self): pass", None, "TypeError: A.act() takes 1"),
        ("class A:\n  act = print\n  def __init__(self, x): pass", None, "TypeError: A.__init__"),
        ("class A:\n  def act(self, view):\n    return 1 / 0", 3, "ZeroDivisionError"),
        ("class A:\n  def act(self, view):\n    raise SystemExit", 3, "SystemExit"),
    ],
)
def test_an_error_in_its_code_shows_its_own_traceback(cli, agent, mode, source, line, error):
    result = cli("watch", mode, "--agent", agent(source), "--player", "A", "--json")
    assert (result.code, result.out) == (2, "")
    assert "First_try.py" in result.err and result.err.splitlines()[-1].startswith(error)
    places = re.findall(r'File ".*?(\w+\.py)", line (\d+)', result.err)
    assert places == ([("First_try.py", str(line))] if line else [])


def test_a_missing_file_or_class_is_explained(cli, agent):
    assert "nowhere.py: cannot be read" in cli("play", "duel", "--agent", "nowhere.py:A").err
    assert "did you mean 'Lucky'" in cli("watch", "duel", "--versus", agent(LUCKY)[:-1]).err
    assert "FILE.py:Class" in cli("watch", "duel", "--agent", agent(LUCKY).rpartition(":")[0]).err


@pytest.mark.parametrize(
    ("spec", "path", "name"),
    [
        (r"C:\My Bots\a_B.py:Bot", Path(r"C:\My Bots\a_B.py"), "Bot"),
        (r"C:\bots\a.py", Path(r"C:\bots\a.py"), ""),
        ("~/a.py:Bot", Path.home() / "a.py", "Bot"),
    ],
)
def test_the_class_follows_the_last_colon(spec, path, name):
    assert split_spec(spec) == (path, name)


@each_mode
def test_its_memory_lives_in_the_players_save(cli, agent, mode):
    keeper = agent(
        LUCKY + "    fights = 0\n"
        "    def begin(self, game): self.fights += 1; print(self.fights)\n"
        "    def memory(self): return self.fights\n"
        "    def recall(self, stored): self.fights = stored\n"
    )
    flags = ("watch", mode, "--agent", keeper, "--json", "--player")
    assert [cli(*flags, name).err.strip() for name in "AAB"] == ["1", "2", "1"]


@each_mode
def test_code_is_never_loaded_from_a_stored_file(cli, agent, tmp_path, home, monkeypatch, mode):
    monkeypatch.chdir(tmp_path)
    agent(f"open('loaded', 'w').close()\n{LUCKY}", "a.py")
    spec, rules = (
        "a.py:Lucky",
        (Path(__file__).parents[2] / "data" / f"{mode}.yaml").read_text("utf-8"),
    )
    cli("watch", mode, "--agent", spec, "--player", "A", "--record", "r.json", "--json")
    Path("loaded").unlink()
    Path("titled.yaml").write_text(re.sub("(?m)^name: .*", f'name: "{spec}"', rules), "utf-8")
    Path("keyed.yaml").write_text(f'{rules}\nagent: "{spec}"', "utf-8")
    (home / "settings.json").write_text(json.dumps({"version": 1, "player": spec, "agent": spec}))

    assert cli("replay", "r.json", "--json").json()["agent"] == spec
    assert spec in cli("players", "--json").out
    assert cli("watch", mode, "--player", "A", "--scenario", "titled.yaml", "--json").code == 0
    assert cli("watch", mode, "--scenario", "keyed.yaml", "--json").code == 2
    with pytest.raises(InputError, match="unknown"):
        Game.of(MODES[mode], Setup(mode, spec, player=load_settings(print).player))
    assert not Path("loaded").exists()


@each_mode
def test_a_screenshot_shows_it(cli, agent, tmp_path, mode):
    flags = ("--screenshot", tmp_path / "a.png", "--turn", 5)
    assert cli("watch", mode, "--agent", agent(STARTERS[mode]), *flags).code == 0
    assert (tmp_path / "a.png").read_bytes()[:4] == b"\x89PNG"


def test_two_files_of_one_name_can_stand_side_by_side(cli, agent, monkeypatch):
    monkeypatch.setattr("game.cli.watch.VERSUS_FIGHTS", 2)
    old = agent(LUCKY.replace("view.random.choice(view.legal)", "'guard'"), "old/a.py")
    output = cli(
        "watch", "duel", "--agent", agent(LUCKY, "new/a.py"), "--versus", old, "--json", "--trace"
    ).json()
    trace = output["versus"]["series"][0]["rounds"][0]["trace"]
    assert {turn["agent_action"] for turn in trace} == {"guard"}
    assert output["series"] != output["versus"]["series"]


def test_experiment_pairs_it_with_each_built_in_agent(cli, agent, tmp_path):
    flags = ("--agent", agent(PUBLISHED, "=1+1.py"), "--rounds", 10, "--out", tmp_path, "--json")
    assert "which mode" in cli("experiment", *flags).err
    (study,) = cli("experiment", "cdms", *flags).json()["studies"]
    paired = {row[0]: row[1:] for row in study["tables"][-1]["rows"]}
    *scores, wins, verdict = paired["cdms"]
    # Ten pairs that agree leave 1.96 × 100 / 11 points in doubt.
    assert (set(scores), wins, verdict) == ({"+0 ± 0"}, "+0 ± 18", "not told apart")
    assert paired["cdms-plus"][-1] == "worse"
    with (tmp_path / "agent-duel-rounds.csv").open(newline="") as file:
        assert next(csv.DictReader(file))["agent"] == "'=1+1.py:Published"


def test_the_docs_ally_for_a_board_beats_a_random_one_and_the_other_is_told_why_not(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text(STARTERS["board"] + STARTERS["boss"])
    match = "watch", "boss", "--scenario", shipped("data", "scenarios", "grove.yaml"), "--json"

    def score(agent):
        series = cli(*match, "--bot", "ranged", "--series", 6, "--agent", agent).json()["series"]
        return sum(each["rounds"][0]["score"] for each in series)

    assert score(f"{path}:Guesser") > score("random")
    refused = cli(*match, "--agent", f"{path}:Helper")
    assert (refused.code, "a board's view has no 'threatened'" in refused.err) == (2, True)


SHARED_GENERATOR = """
import random
with open(__file__ + ".runs", "a") as runs:
    runs.write("once")
class Guess:
    def act(self, view):
        return random.choice(view.legal)
"""


def test_a_tally_with_its_class_repeats_on_any_clock_and_runs_its_file_once(
    cli, tmp_path, monkeypatch
):
    (path := tmp_path / "guess.py").write_text(SHARED_GENERATOR)
    flags, tallies = ("watch", "duel", "--agent", f"{path}:Guess", "--versus", "script-1"), []
    for module in "game.cli.watch", "game.ui.scenes.versus":
        monkeypatch.setattr(f"{module}.VERSUS_FIGHTS", 30)
    assert cli(*flags, "--screenshot", tmp_path / "s.png", "--turn", 1).code == 0
    assert (tmp_path / "guess.py.runs").read_text() == "once"
    for seconds in 1e-9, 10:
        monkeypatch.setattr("game.core.compare.comparison.SLICE", seconds)
        tallies.append(cli(*flags, "--json").json()["versus"]["tally"])
    assert tallies[0] == tallies[1]


def test_an_illegal_move_on_a_board_is_shown_the_nearest_legal_ones(cli, agent):
    source = LUCKY + "    def act(self, view): print(last := view.legal[-1]); return last + '!'"
    flags = ("--scenario", shipped("data", "scenarios", "quay.yaml"), "--agent", agent(source))
    meant, message = cli("watch", "boss", *flags, "--json").err.splitlines()
    assert message.partition("such as: ")[2].split(", ")[::3] == [meant]
