import os
import subprocess
import sys

import pytest

from game.storage.folders import shipped

RUN = str(shipped("run.py"))


def test_the_boss_json_has_the_documented_shape(cli):
    output = cli(
        "watch", "boss", "--bot", "melee,Healer", "--rounds", 3, "--json", "--trace"
    ).json()
    assert (output["mode"], output["agent"]) == ("boss", "implant-plus")
    (series,) = output["series"]
    assert [each["bot"] for each in series["rounds"]] == ["melee", "healer", "melee"]
    for played in series["rounds"]:
        assert [turn["turn"] for turn in played["trace"]] == list(range(1, played["turns"] + 1))
        for turn in played["trace"]:
            world, player = set(turn["mdp_actions"]), set(turn["pomdp_actions"])
            assert set(turn["candidates"]) == (world & player or world | player)
            assert turn["agent_action"] in (turn["candidates"] or ["wait"])
            assert list(turn["belief"]) == ["melee", "ranged", "support"]
            assert sum(turn["belief"].values()) == pytest.approx(1)
            assert len(turn["tap"]) == 8


def test_a_bot_changes_style_on_the_turn_named(cli, tmp_path):
    for action in ("wait", "fireball"):
        (tmp_path / f"{action}.yaml").write_text(f"name: {action}\nmode: boss\nsequence: {action}")
    spec = f"{tmp_path / 'wait.yaml'}:{tmp_path / 'fireball.yaml'}@3"
    played = cli("watch", "boss", "--bot", spec, "--json", "--trace").json()["series"][0]["rounds"]
    assert played[0]["bot"] == "wait:fireball@3"
    assert [turn["player_action"] for turn in played[0]["trace"][:3]] == [
        "wait",
        "wait",
        "fireball",
    ]


def test_a_change_of_style_past_the_turn_limit_is_warned_of(cli):
    result = cli("watch", "duel", "--bot", "melee:ranged@999", "--json")
    assert result.code == 0 and "turn 999 never comes" in result.err


def test_text_and_json_tell_of_the_same_fight(cli):
    played = cli("watch", "boss", "--seed", 9, "--json").json()["series"][0]["rounds"][0]
    text = cli("watch", "boss", "--seed", 9, "--headless").out
    assert text.count("Turn ") == played["turns"]
    assert f"mean score {played['score']:+.1f}" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("watch chess", "invalid choice"),
        ("watch boss --json --agent implnt", "did you mean 'implant'"),
        ("watch boss --json --bot mele", "did you mean 'melee'"),
        ("watch boss --json --bot melee:ranged", "melee:ranged@15"),
        ("watch boss --json --bot nowhere.yaml", "nowhere.yaml: cannot be read"),
        ("watch boss --json --rounds 0", "--rounds"),
        ("watch boss --json --models nowhere", "no such folder"),
        ("watch boss --json --scenario ~nobody-at-all/x", "cannot be read"),
        ("watch boss --json --bot stormcaller", "unknown bot"),
        ("watch boss --turn 3", "--screenshot"),
        ("play boss --scenario nowhere.yaml", "nowhere.yaml: cannot be read"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(cli, arguments, message):
    result = cli(*arguments.split())
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def without_display(tmp_path, *arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run(
        [sys.executable, *arguments],
        env=environment | {"PYTHONIOENCODING": "ascii"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_menu_plays_as_text_and_play_gives_advice(tmp_path):
    menu, play = without_display(tmp_path, RUN), without_display(tmp_path, RUN, "play", "boss")
    assert (menu.returncode, play.returncode) == (0, 2)
    assert "no display" in menu.stderr
    assert menu.stdout.startswith("== ")
    assert "--headless" in play.stderr


def test_help_imports_neither_numba_nor_pygame(tmp_path):
    result = without_display(tmp_path, "-X", "importtime", RUN, "--help")
    assert "build_model" in result.stdout
    assert "numba" not in result.stderr
    assert "pygame" not in result.stderr
