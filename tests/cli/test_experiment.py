import csv
import importlib.util
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
import yaml

from game.duel.counters import learning
from game.lab.boss import builds
from game.lab.duel import loops
from game.modes import DUEL
from game.storage.folders import shipped

AGENT = "class First:\n    def act(self, view):\n        return view.legal[0]\n"
MARKUP = "![x](y)<b>*`|$_$"
AS_TEXT = r"!\[x\](y)\<b>\*\`\|\$\_\$"


@pytest.fixture
def short_searches(monkeypatch):
    """Every step of each search still runs, but only once or twice."""
    for module, name, value in (
        (builds, "_EFFORTS", (0.1,)),
        (loops, "_GENERATIONS", 1),
        (loops, "_DUELS", 2),
        (learning, "_DAMAGE_WORTHS", (1.0,)),
    ):
        monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize(("absent", "command"), [("", "-m pip install"), ("pip", "uv pip install")])
def test_without_the_lab_extra_it_says_how_to_add_it_here(cli, monkeypatch, absent, command):
    importlib.import_module("game.cli.experiment")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name not in ("scipy", absent))
    result = cli("experiment")
    assert result.code == 2 and result.err.endswith(" scipy\n")
    assert command in result.err and sys.executable in result.err


@pytest.mark.slow
def test_it_writes_a_report_whose_rounds_can_be_replayed_by_watch(cli, tmp_path, short_searches):
    studies = cli("experiment", "--rounds", 2, "--out", tmp_path, "--json").json()["studies"]
    assert [study["name"] for study in studies] == ["implant", "cdms"]
    report = (tmp_path / "report.md").read_text("utf-8")
    assert all(table["title"] in report for study in studies for table in study["tables"])
    pictures = re.findall(r"\]\((.+\.png)\)", report)
    assert {(tmp_path / name).read_bytes()[:4] for name in pictures} == {b"\x89PNG"}

    with (tmp_path / "implant-rounds.csv").open(newline="") as file:
        row = next(csv.DictReader(file))
    flags = ("--agent", row["agent"], "--bot", row["bot"], "--seed", row["seed"], "--json")
    played = cli("watch", "boss", *flags).json()["series"][0]["rounds"][0]
    assert (played["score"], played["turns"]) == (float(row["score"]), int(row["turns"]))


def shipped_tree(mode, renamed=None):
    """A shipped scenario that is quick to build, with some words changed throughout."""
    text = shipped("data", f"{mode}.yaml").read_text("utf-8")
    for old, new in (renamed or {}).items():
        text = re.sub(rf"\b{old}\b", new, text)
    tree = yaml.safe_load(text)
    tree["learning"]["steps_per_style"] = 10_000
    return tree


def tiny_duel(**changes):
    """No shipped bot knows its actions."""
    actions = {"jab": {"class": "fist", "damage": 10}, "kick": {"class": "foot", "damage": 20}}
    return (
        {"mode": "duel", "name": "Tiny", "health": 300, "start_energy": 0, "most_energy": 0}
        | {"distances": "near", "start_distance": "near", "fatigue_from": 99, "fatigue": 0}
        | {"turn_limit": 40, "actions": actions, "scripts": {"boxer": {"sequence": "jab"}}}
        | {"learning": {"steps_per_style": 10_000}}
        | changes
    )


@pytest.fixture
def experiment(cli, tmp_path, short_searches):
    """Runs it on a scenario with these bots of its own, each of which repeats one action."""

    def run(tree, bots=None, agent=None, as_json=True):
        (scenario := tmp_path / "mine.yaml").write_text(yaml.safe_dump(tree, sort_keys=False))
        (tmp_path / "mine").mkdir()
        for number, (name, action) in enumerate((bots or {}).items()):
            bot = {"name": name, "mode": tree["mode"], "sequence": action}
            (tmp_path / "mine" / f"bot{number}.yaml").write_text(yaml.safe_dump(bot))
        flags = ["--scenario", scenario, "--rounds", 2, "--out", tmp_path / "out"]
        if agent:
            (tmp_path / agent).write_text(AGENT)
            flags += ["--agent", f"{tmp_path / agent}:First"]
        result = cli("experiment", *flags, *["--json"] * as_json)
        if result.code:
            return result
        (rounds,) = (tmp_path / "out").glob("*.csv")
        tables = result.json()["studies"][0]["tables"] if as_json else []
        return SimpleNamespace(
            **vars(result),
            report=(tmp_path / "out" / "report.md").read_text("utf-8"),
            rounds=list(csv.DictReader(rounds.read_text("utf-8").splitlines())),
            tables={table["title"]: table for table in tables},
        )

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    "scripts", [["script-1", "script-2", "script-3", "extra"], ["a", "b", "c"], ["alone"]]
)
def test_a_duel_may_have_any_scripts(experiment, scripts):
    # With short statuses, the equilibrium is quick to solve.
    actions = shipped_tree("duel")["actions"]
    small = {"hexed": {"turns": 1, "drain": 11}, "focused": {"turns": 1, "boost": 2}}
    own = {name: {"sequence": move} for name, move in zip(scripts, actions, strict=False)}
    result = experiment(shipped_tree("duel") | {"scripts": own, "statuses": small})
    rivals = [row[0] for row in result.tables["Every rival against every kind of player"]["rows"]]
    assert rivals == [*(spec.name for spec in DUEL.agents), *scripts]
    is_skipped = 'The part "The paper\'s experiment" is skipped' in result.report
    assert is_skipped == ("script-1" not in scripts)


def test_with_no_bot_a_study_runs_the_parts_that_need_none(experiment):
    result = experiment(tiny_duel())
    assert 'The part "Every rival" is skipped: no bot fits this scenario.' in result.report
    assert {row["bot"] for row in result.rounds} >= {"equilibrium", "answerer", "insider", "baiter"}
    assert result.tables["What an equilibrium player does"]["rows"] == [["0.0%", "100.0%"]]


@pytest.mark.slow
def test_a_boss_study_uses_the_bots_that_fit_and_keeps_names_as_text(experiment):
    tree = shipped_tree("boss", {"slash": "chop", "melee": "close", "fireball": "bolt"})
    result = experiment(tree | {"name": f"{MARKUP}\n# a"}, {MARKUP: "chop", "_mage": "bolt"})
    assert result.tables["Ablations"]["columns"] == ["ally", "variant", MARKUP, "_mage"]
    assert 'The part "Skill" is skipped' in result.report
    assert f"| {AS_TEXT} # a " in result.report and "![x]" not in result.report


def test_an_agent_meets_the_scenarios_own_bots(experiment):
    result = experiment(tiny_duel(), {"boxer": "jab", "kicker": "kick", "bad": "no"}, "mine.py")
    scores = result.tables["Mean score"]
    assert scores["columns"] == ["agent", "boxer", "kicker", "boxer:kicker@12", "fourth fight"]
    # It always jabs: level with the boxer, and 15 jabs are all that it lands on the kicker.
    assert scores["rows"][0][:3] == ["mine.py:First", "+0 ± 0", "-150 ± 0"]
    assert "bot2.yaml" in result.err and "bot2.yaml" in result.report


def test_an_agent_with_no_bot_to_meet_is_refused_before_any_build(experiment, home):
    result = experiment(tiny_duel(), agent="mine.py")
    assert result.code == 2 and "no bot fits this scenario" in result.err
    assert not list(home.rglob("*.npz"))


@pytest.mark.slow
@pytest.mark.parametrize("agent", [None, "mine.py"])
def test_a_change_of_style_past_the_turn_limit_is_warned_of(experiment, agent):
    result = experiment(tiny_duel(turn_limit=11), {"boxer": "jab", "kicker": "kick"}, agent)
    warning = "A change of style on turn 12 never comes, since the turn limit is 11"
    assert f"warning: {warning}" in result.err and warning in result.report
    assert not any("@" in row["bot"] for row in result.rounds)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_names_stay_text_in_every_output(experiment):
    result = experiment(tiny_duel(), {f"={MARKUP}": "jab"}, f"{MARKUP}\n# a.py", as_json=False)
    assert f"--agent '{AS_TEXT} # a.py:First'" in result.report
    assert f"| {AS_TEXT} # a.py:First " in result.report
    assert not re.search(r"!\[x\]|(?<!\\)<b>|^# a", result.report, re.MULTILINE)
    assert f"| {MARKUP} # a.py:First " in result.out
    first = result.rounds[0]
    assert (first["agent"], first["bot"]) == (f"{MARKUP} # a.py:First", f"'={MARKUP}")


@pytest.mark.parametrize("name", ["report.md", "cdms-rounds.csv", "cdms-wins.png"])
def test_a_file_of_another_kind_is_refused_before_the_work(cli, tmp_path, name):
    (out := tmp_path / "out").mkdir()
    (out / name).write_text("# Results\n\nOf my own.")
    result = cli("experiment", "--rounds", 2, "--out", out)
    assert result.code == 2 and f"{name}: is not replaced" in result.err
    assert [path.read_text() for path in out.iterdir()] == ["# Results\n\nOf my own."]


@pytest.mark.slow
def test_it_replaces_its_own_report(cli, tmp_path):
    (tmp_path / "a`b.py").write_text(AGENT)
    flags = ("cdms", "--agent", f"{tmp_path / 'a`b.py'}:First", "--rounds", 2, "--out", tmp_path)
    assert [cli("experiment", *flags, "--seed", seed).code for seed in (1, 2)] == [0, 0]
    assert "--seed 2" in (tmp_path / "report.md").read_text("utf-8")


def test_without_numba_it_says_so(tmp_path):
    code = "import sys; sys.modules['numba'] = None; from game.cli.main import main; exit(main())"
    command = [sys.executable, "-c", code, "experiment", "--rounds", "2", "--out", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 2 and "numba" in result.stderr and "Traceback" not in result.stderr
