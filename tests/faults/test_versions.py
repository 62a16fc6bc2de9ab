"""Files of format 1 open whole in every release. Those of a later format are left alone."""

import json

import numpy as np
import pytest
import yaml

from game.core.records import latest_replays
from game.core.records.fight import FightRecord
from game.modes import MODES
from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.model_file import write_model
from game.storage.players import save_path
from game.storage.settings import Settings, load_settings, save_settings
from tests.faults.process import SAMPLES

NEWER = "is from a newer Adaptive Arena"
newer_json = pytest.mark.parametrize(
    "content",
    [
        b'{"version": 4, "name": [',
        b'{"name": {}, "version": 4.0}',
        b'{"version": "10", "replay": 1}',
    ],
)


def assert_holds(understood, typed):
    """Every value of the file, as PyYAML reads it, is in what `check` understood."""
    if isinstance(typed, dict):
        for key, value in typed.items():
            assert_holds(understood[key.replace("-", "_")], value)
    elif isinstance(understood, list):
        for pair in zip(understood, typed if isinstance(typed, list) else [typed], strict=True):
            assert_holds(*pair)
    elif isinstance(understood, float):
        assert understood == pytest.approx(float(str(typed).replace("%", "e-2")))
    else:
        assert understood == typed or understood in (typed.strip(), typed.replace("-", "_"))


@pytest.mark.parametrize(
    "path",
    sorted(
        [*SAMPLES.glob("*-1-*.yaml"), SAMPLES / "equipment-1.yaml", SAMPLES / "expedition-1.yaml"]
    ),
    ids=lambda path: path.stem,
)
def test_a_file_that_a_user_wrote_in_format_1_opens_whole(cli, path):
    result, typed = cli("check", path, "--json"), yaml.safe_load(path.read_bytes())
    assert (result.code, result.err) == (0, "")
    if "equipment" in typed:  # It is understood as the path at which it was found.
        assert result.json()["equipment"].endswith(typed.pop("equipment"))
    assert_holds(result.json(), typed)


@pytest.mark.parametrize(("mode", "score", "turns"), [("boss", -196, 51), ("duel", 582, 45)])
def test_a_model_scenario_and_bot_of_format_1_play_as_they_did(cli, mode, score, turns):
    files = (
        "--scenario",
        SAMPLES / f"scenario-1-{mode}.yaml",
        "--bot",
        SAMPLES / f"bot-1-{mode}.yaml",
    )
    agent = {"boss": "implant-tap", "duel": "oracle"}[mode]
    result = cli("watch", mode, *files, "--models", SAMPLES, "--agent", agent, "--json")
    (played,) = result.json()["series"][0]["rounds"]
    assert (result.err, played["score"], played["turns"]) == ("", score, turns)


def test_settings_of_format_1_open_whole(home):
    write_atomically(home / "settings.json", content := (SAMPLES / "settings-1.json").read_bytes())
    assert json.loads(content).items() <= load_settings(pytest.fail).model_dump().items()


@newer_json
def test_a_newer_save_is_left_alone(cli, content):
    write_atomically(path := save_path("Ann"), content)
    for command in (("watch", "duel", "--json", "--player", "Ann"), ("players", "--forget", "Ann")):
        result = cli(*command)
        assert (result.code, str(path) in result.err, NEWER in result.err) == (2, True, True)
    assert NEWER in cli("players").err
    assert path.read_bytes() == content


@newer_json
def test_newer_settings_are_left_alone_even_if_they_appear_while_the_game_runs(home, content):
    settings, notices = load_settings(pytest.fail), []
    write_atomically(home / "settings.json", content)
    with pytest.raises(InputError, match=f"settings.json.*{NEWER}"):
        save_settings(settings)
    assert (load_settings(notices.append), NEWER in notices[0]) == (Settings(), True)
    assert (home / "settings.json").read_bytes() == content


@newer_json
def test_a_newer_replay_is_left_alone(cli, home, content, monkeypatch):
    write_atomically(path := home / "replays" / "20200101-000000-000000_duel_cdms_9.json", content)
    assert NEWER in cli("replay", path).err
    assert cli("watch", "duel", "--json", "--record", path).code == 2
    monkeypatch.setattr(latest_replays, "MOST_KEPT", 0)
    latest_replays.keep_replay(1, FightRecord("duel", "cdms", None, []), {})
    assert [kept.read_bytes() for kept in path.parent.iterdir()] == [content]


def test_a_newer_model_is_neither_used_nor_built_over(cli, tmp_path):
    fingerprint = MODES["duel"].fingerprints(MODES["duel"].scenario())[0]
    path = tmp_path / f"duel-{fingerprint}.npz"
    np.savez(path, header=np.array('{"version": 2}'), novel=np.array([{}], dtype=object))
    content = path.read_bytes()
    for command in (("watch", "duel", "--json", "--models"), ("build_model", "duel", "--out")):
        assert f"{path}: model format 2 {NEWER}" in cli(*command, tmp_path).err
    with pytest.raises(InputError, match=NEWER):
        write_model(tmp_path, "duel", fingerprint, {}, {})
    assert path.read_bytes() == content


@pytest.mark.parametrize("version", ["2", "2.0", '"1.5"'])
def test_a_newer_scenario_or_bot_is_named_as_such_whatever_else_it_holds(cli, tmp_path, version):
    (path := tmp_path / "new.yaml").write_text(f"mode: !novel [race]\nVersion: {version}")
    for command in (("check",), ("watch", "boss", "--scenario"), ("watch", "duel", "--bot")):
        assert f"{path}, line 2: file format" in (err := cli(*command, path).err) and NEWER in err
