"""Board scenarios and bots as users write them, through the commands."""

import re
from pathlib import Path

import pytest

from tests.courses import LONG_NIGHT, THRONE_ROAD, scenario_file

ROOT = Path(__file__).parents[2]
GATE = scenario_file("gate")


def changed(tmp_path, old, new):
    text = GATE.read_text(encoding="utf-8")
    assert old in text
    (path := tmp_path / "own.yaml").write_text(text.replace(old, new), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", [*THRONE_ROAD.encounters, *LONG_NIGHT.encounters])
def test_each_encounter_plays_alone_with_its_shipped_model(cli, name):
    result = cli("watch", "boss", "--scenario", scenario_file(name), "--bot", "planner", "--json")
    assert (result.code, result.err, result.json()["mode"]) == (0, "", "boss")
    assert result.json()["series"][0]["rounds"][0]["turns"] > (
        3 if name in THRONE_ROAD.paths else 1
    )


def test_relics_are_named_in_any_case_and_decide_the_planners_class(cli):
    flags = "--bot", "planner", "--relic", "Twin-Axes", "--relic", "ANCHOR", "--json", "--trace"
    trace = cli("watch", "boss", "--scenario", GATE, *flags).json()["series"][0]["rounds"][0][
        "trace"
    ]
    assert trace[-1]["belief"]["melee"] > 0.7
    assert {"reward", "healths", "values", "blind_action", "player_move"} <= trace[0].keys()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--relic", "longbow"), "--relic is for a board fight"),
        (("--scenario", GATE, "--relic", "lungbow"), "longbow"),
        (("--scenario", GATE, "--bot", ROOT / "data/bots/boss/melee.yaml"), "`rules: board`"),
        (("--bot", ROOT / "data/bots/board/melee.yaml"), "`rules: board`"),
        (("--scenario", GATE, "--bot", "oracle"), "cannot play in the player's seat"),
        (("--rival", "cdms"), "--rival is for the expedition"),
    ],
)
def test_flags_that_do_not_fit_are_refused(cli, flags, message):
    result = cli("watch", "boss", "--json", *flags)
    assert (result.code, message in result.err) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rules: board", "rules: bored", "board"),
        ("....P....", ".........", "0 P"),
        ("....P....", "....P.....", "up to 9 tiles"),
        ("....P....", "....P..?.", "row 4 has '?'"),
        ("first: [brute,", "first: [brut,", "brute"),
        ("shape: arc", "shape: arc, charge: yes", "only `shape: line`"),
        ("shape: arc", "shape: arc, summon: ghost", "ghost"),
        ("waves:", "rival: {}\nwaves:", "needs `leader: yes`"),
        ("waves:", "abilities: {hug: {aim: foe, heal: 1}}\nwaves:", "needs the aim friend"),
        ("waves:", "relics: {x: {name: X, grants: fly}}\nwaves:", "fly"),
        ("most: 3", "most: 3\n  fewest: 4", "at most `most`"),
        (
            "waves:",
            "abilities: {zap: {aim: foe, class: magic, damage: 1}}\n"
            "ally: {abilities: [zap]}\nwaves:",
            "the player has no ability of the class 'magic'",
        ),
    ],
)
def test_a_mistake_is_reported_with_its_line(cli, tmp_path, old, new, message):
    result = cli("check", changed(tmp_path, old, new))
    assert result.code == 2
    assert re.search(r"own\.yaml, line \d+", result.err)
    assert message in result.err


def test_the_boss_in_the_docs_builds_and_plays(cli, tmp_path):
    page = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
    text = next(b for b in re.findall(r"```yaml\n(.*?)```", page, re.S) if "rules: board" in b)
    (path := tmp_path / "own.yaml").write_text(f"{text}learning: {{steps: 10000}}\n")
    result = cli("watch", "boss", "--scenario", path, "--bot", "planner", "--headless")
    assert (result.code, "is being built" in result.err, "warning" in result.err) == (
        0,
        True,
        False,
    )
    assert "Kraken" in result.out


def test_an_own_agent_plays_either_seat(cli, tmp_path):
    (path := tmp_path / "last.py").write_text("class Last:\n def act(s, v): return v.legal[-1]")
    flags = "--agent", f"{path}:Last", "--bot", f"{path}:Last", "--json", "--trace"
    trace = cli("watch", "boss", "--scenario", GATE, *flags).json()["series"][0]["rounds"][0][
        "trace"
    ]
    assert (trace[0]["agent_move"][:2], trace[0]["acted_on"]) == ("f7", {})
    assert trace[0]["tap"][trace[0]["player_action"]] == 1


def test_evaluate_measures_a_board_fight(cli, tmp_path):
    flags = "--bot", "planner", "--relic", "longbow", "--series", 10, "--out", tmp_path, "--json"
    cells = cli("evaluate", "boss", "--scenario", GATE, *flags).json()["cells"]
    assert [cell["agent"] for cell in cells] == [
        "implant-plus",
        "implant-blind",
        "scripted-adaptive",
    ]
    assert cells[0]["win_rate"] >= 0.8


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("waves:", "turn_limit: 1\nwaves:", "turn_limit: this fight cannot be won"),
        ("waves:", "abilities: {jab: {aim: foe, range: 0, damage: 1}}\nwaves:", "reaches no foe"),
        (
            "waves:",
            "abilities: {slash: {aim: foe, class: melee, sets_up: melee}}\nwaves:",
            "only the ally's",
        ),
        (
            "waves:",
            "abilities: {jab: {aim: foe, damage: 1, rests: yes}}\nwaves:",
            "only the player's",
        ),
        (
            "waves:",
            "abilities: {jab: {aim: foe, damage: 1, drains: yes}}\nwaves:",
            "only the player pays",
        ),
        ("waves:", "learning: {steps: 90000000}\nwaves:", "may never finish"),
    ],
)
def test_a_part_that_cannot_work_gets_a_warning_with_its_line(cli, tmp_path, old, new, warning):
    result = cli("check", changed(tmp_path, old, new))
    assert result.code == 0 and re.search(
        rf"^warning: .*own.yaml, line \d+: .*{warning}", result.err
    )


def test_a_foe_with_more_health_than_anything_can_take_in_time_gets_a_warning(cli, tmp_path):
    (path := tmp_path / "own.yaml").write_text(
        "{mode: boss, rules: board, name: A, map: PAX ..., turn_limit: 2, waves: {first: ox},"
        " foes: {ox: {name: Ox, health: 999, attack: {damage: 1}}}}"
    )
    assert "foes.ox.health: this fight cannot be won" in cli("check", path).err


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ("weights: {melee: 0, ranged: 0}, favours: 2", "every weight is 0"),
        ("weights: {melee: 1}", "without `favours`"),
        ("favours: 2", "without `style` or `weights`"),
    ],
)
def test_a_bots_key_that_does_nothing_gets_a_warning(cli, tmp_path, keys, warning):
    (path := tmp_path / "bot.yaml").write_text(f"{{mode: boss, rules: board, name: A, {keys}}}")
    result = cli("check", path)
    assert (result.code, warning in result.err) == (0, True)


@pytest.mark.parametrize("source", [GATE, ROOT / "data/bots/board/melee.yaml"])
@pytest.mark.parametrize(
    "new", ["mode: boss", "mode: boss\nrule: board", "mode: boss\nruleset: Board", "mode: board"]
)
def test_a_file_without_its_rules_line_is_told_of_that_line(cli, tmp_path, source, new):
    text = source.read_text(encoding="utf-8").replace("mode: boss\nrules: board", new)
    (path := tmp_path / "own.yaml").write_text(text, encoding="utf-8")
    commands = [("check", path)]
    if source == GATE:
        commands += [("watch", "boss", "--json", "--scenario", path)]
    for command in commands:
        result = cli(*command)
        assert (result.code, "`rules: board`" in result.err) == (2, True)
