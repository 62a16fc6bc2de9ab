"""Content that exists only in YAML, through the real commands."""

import re
import shlex

import pytest
import yaml

from game.storage.folders import shipped

PAGE = shipped("docs", "scenarios.md").read_text("utf-8")

BELFRY = """
mode: boss
name: Belfry
map: |
  ..B..
  .....
  .P.A.
turn_limit: 30
player: {name: You, health: 100}
ally: {name: Cog, health: 100}
boss:
  name: Gargoyle
  health: 600
  damage: 2
  switches_every: 5
  fury_from: 30
  fury_growth: 0
  attacks: {stamp: {radius: 0, damage: 2}}
  phases: [{name: Awake, every: 9, attacks: stamp}]
abilities:
  sling: {class: stone, aim: foe, range: 5, damage: 12}
  toll: {class: bell, aim: foe, range: 5, damage: 12}
  crack: {aim: foe, range: 5, damage: 1, status: cracked}
statuses:
  cracked: {turns: 1, finisher: {name: Resonate, class: bell, damage: 30}}
learning: {steps_per_style: 100000}
"""


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def edited_as_the_page_says(mode):
    """The shipped file, with each example's lines under the key that they belong to."""
    text = shipped("data", f"{mode}.yaml").read_text("utf-8")
    for block in blocks("yaml"):
        for key, lines in re.findall(r"^(\w+:\n)((?:  .*\n)+)", block, re.MULTILINE):
            if block.startswith("actions" if mode == "duel" else "abilities"):
                text = text.replace(f"\n{key}", f"\n{key}{lines}")
    return re.sub(r"steps_per_style: \d+", "steps_per_style: 10000", text)


@pytest.mark.slow
def test_the_ally_sets_up_a_new_combo_for_the_partner_who_finishes_it(cli, tmp_path):
    (tmp_path / "belfry.yaml").write_text(BELFRY)
    set_ups = {}
    for ability, style in (("toll", "bell"), ("sling", "stone")):
        bot = tmp_path / f"{ability}.yaml"
        bot.write_text(yaml.safe_dump({"name": "b", "mode": "boss", "weights": {ability: 1}}))
        flags = "--scenario", tmp_path / "belfry.yaml", "--bot", bot, "--series", 20
        series = cli("watch", "boss", *flags, "--json", "--trace").json()["series"]
        turns = [turn for each in series for turn in each["rounds"][0]["trace"][5:]]
        set_ups[style] = sum(turn["agent_action"] == "crack" for turn in turns) / len(turns)
        assert turns[-1]["tap"][ability] == pytest.approx(1)
        # A finisher that was set up is weak evidence, and the ally may set up every one.
        assert turns[-1]["belief"][style] > 0.7
    assert set_ups["bell"] > 0.4 and set_ups["stone"] < 0.1


@pytest.mark.slow
def test_the_manuals_example_runs(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-boss").mkdir()
    (tmp_path / "my-boss.yaml").write_text(edited_as_the_page_says("boss"), "utf-8")
    (tmp_path / "my-boss/bard.yaml").write_text(next(b for b in blocks("yaml") if "bard" in b))
    for line in "".join(blocks("sh")).splitlines():
        result = cli(*shlex.split(line)[1:])
        assert result.code == 0 and "warning:" not in result.err, line
    flags = "--scenario", "my-boss.yaml", "--bot", "my-boss/bard.yaml", "--json", "--trace"
    last = cli("watch", "boss", *flags).json()["series"][0]["rounds"][0]["trace"][-1]
    assert {"javelin", "dirge", "hush"} < last["tap"].keys()
    assert max(last["belief"], key=last["belief"].get) == "song"


def test_the_manuals_duel_action_is_understood(cli, tmp_path):
    (tmp_path / "my-duel.yaml").write_text(edited_as_the_page_says("duel"), "utf-8")
    understood = cli("check", tmp_path / "my-duel.yaml", "--json").json()
    assert understood["actions"]["feint"]["beats"] == ["defensive"]


def test_in_the_second_scenario_the_ally_finds_the_fourth_class_and_plays_to_it(cli):
    scenario = shipped("data", "scenarios", "mire.yaml")
    douses = {}
    for bot in ("stormcaller", "melee"):
        flags = "--scenario", scenario, "--bot", bot, "--series", 40, "--json", "--trace"
        traces = [s["rounds"][0]["trace"] for s in cli("watch", "boss", *flags).json()["series"]]
        storm = sum(trace[11]["belief"]["storm"] for trace in traces) / len(traces)
        assert storm < 0.1 if bot == "melee" else storm > 0.7
        douses[bot] = sum(turn["agent_action"] == "douse" for trace in traces for turn in trace)
    assert max(douses.values()) > 3 * douses["melee"]
