"""Scenarios and bots of both modes, as people type them, through `check`."""

import re
import shutil
import unicodedata
from functools import reduce
from operator import getitem

import numpy as np
import pytest
import yaml

from game.core.rules.engine import Engine
from game.core.session import Session
from game.modes import MODES, TYPED_NAMES
from game.storage.errors import InputWarning
from game.storage.schema import MisfitError, nested
from tests.faults.process import SAMPLES
from tests.faults.stand_ins import blank_model
from tests.games import game_of

TEXTS = {p.stem.replace("-1", ""): p.read_text("utf-8") for p in SAMPLES.glob("*-1-*.yaml")}
each_file = pytest.mark.parametrize("kind", sorted(TEXTS))


@pytest.fixture
def check(cli, tmp_path):
    shutil.copy(SAMPLES / "equipment-1.yaml", tmp_path)

    def run(content):
        path = tmp_path / "typed.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return cli("check", path, "--json")

    return run


def edited(kind, old, new):
    """The text with one change, and how a message about that line starts."""
    text = TEXTS[kind]
    line = text.count("\n", 0, text.index(old)) + 1
    return text.replace(old, new, 1), f"typed.yaml, line {line}: "


@each_file
def test_any_way_of_saving_or_typing_gives_the_clean_result(check, kind):
    text = re.sub(r"(?m)^name: .*", "name: Zoë", TEXTS[kind])
    retyped = re.sub(r"\b0\.(\d)", r".\1", text)
    retyped = re.sub(r": (\d)([,}])", r': "0\1"\2', retyped).replace("30%", "3e-1")
    variants = [
        text.replace("\n", "\t\r\n").encode("cp1252"),
        text.replace("\n", "\r").encode("utf-16"),
        text.replace("\n", "\r").encode("mac_roman"),
        unicodedata.normalize("NFD", text).replace(": ", ":\xa0").encode("utf-8-sig"),
        re.sub(r"\w+:|(?<=: )(melee|physical)", lambda word: word[0].title(), text),
        retyped.replace("version: 1", "version: 1,0"),
    ]
    clean = check(text).json()
    assert [check(variant).json() for variant in variants] == [clean] * len(variants)


@each_file
@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("verison: 1", "did you mean 'version'"),
        ("\tversion: 1", "tab"),
        ("version: .nan", "expected a number"),
        ("version: 1:30", "expected a number"),
        ("version: 1,000", "comma"),
        ("version: !one 1", "put quotes"),
        ('version: "\\U99999999"', "code is too large"),
        ("```yaml", "code fence"),
        (f"a: [&a {'x' * 1000}{', *a' * 300}]", "past the limit"),
    ],
    ids=range(9),
)
def test_a_mistake_gets_its_file_line_and_cause(check, kind, new, cause):
    text, place = edited(kind, "version: 1", new)
    result = check(text)
    assert (result.code, place in result.err, cause in result.err) == (2, True, True)


FOUR_STATUSES = "statuses:\n  a: {turns: 1}\n  b: {turns: 1}"


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("scenario-boss", "  .............", "  ............", "row 1 has 12 tiles"),
        ("scenario-boss", "...O.....O...", "...O. ...O...", "row 5 has ' '"),
        ("scenario-boss", "...O.....O...", "#..O.....O..#", "row 5 has '#'"),
        ("scenario-boss", "friendly_fire: no", "friendly_fire: nope", "yes or no"),
        ("scenario-duel", "script-3:", "generalist:", "reserved"),
        ("scenario-duel", "health: 1000", "health: 1e30", "must be at most 1,000,000\n"),
        ("scenario-duel", "discount: 0.95", "discount: 1", "must be below 1"),
        ("scenario-duel", "[close, mid, far]", "[]", "too few entries: give at least 1, not 0"),
        ("scenario-duel", "Vesper", "V" * 41, "past the limit of 40 characters"),
        ("scenario-duel", "Vesper", "", "the value is missing"),
        ("scenario-duel", "fatigue: 20", "fatigue: [20]", "expected one whole number"),
        ("scenario-boss", "every: 6,", "every: 0,", "must be at least 2"),
        ("scenario-boss", "every: 6,", "every: 6, damage: 3,", "choose from: name, below, every"),
        ("scenario-boss", "aim: self", "aim: slef", "did you mean 'self'"),
        ("scenario-boss", "aim: self", "aim: me", "choose from: foe, around, friend, self"),
        ("scenario-boss", "tap_decay: 0.82", "tap_decay: 0", "must be above 0"),
        ("bot-duel", "sequence: [", "sequence: [" + "guard, " * 30, "limit of 32"),
        ("bot-boss", "slash: 0.8", "slsah: 0.8", "did you mean 'slash'"),
    ],
)
def test_what_cannot_be_played_is_refused_at_its_line(check, kind, old, new, cause):
    text, place = edited(kind, old, new)
    result = check(text)
    assert (result.code, place in result.err, cause in result.err) == (2, True, True)


def test_a_map_row_never_vanishes_as_a_comment(check):
    text = TEXTS["scenario-boss"].replace("map: |\n", "map:\n  #############\n")
    assert "line 5: YAML reads a row that starts with `#`" in check(text).err


def test_a_boss_fight_with_too_many_states_is_refused(check):
    tree = yaml.safe_load(TEXTS["scenario-boss"])
    finisher = {"name": "Burst", "class": "melee", "damage": 1}
    tree["statuses"] |= {f"mark{n}": {"turns": 1, "finisher": finisher} for n in range(4)}
    tree["abilities"] |= {f"wave{n}": {"aim": "self", "cooldown": 1} for n in range(8)}
    assert "states, past the limit of 1,000,000,000,000" in check(yaml.safe_dump(tree)).err


def test_a_duel_with_too_many_states_or_no_sure_action_is_refused(check):
    text = TEXTS["scenario-duel"]
    vast = text.replace("most_energy: 5", "most_energy: 20").replace("statuses:", FOUR_STATUSES)
    assert f"{3 * 21**2 * 4**4:,} states, past the limit of 100,000" in check(vast).err
    costly = re.sub(r"(strike|shoot|guard): \{class", r"\1: {energy: -1, class", text)
    assert "must cost no energy" in check(costly).err


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("bot-duel", "least: 2, distance_at_most: 3", "least: 4", "farthest distance is 3"),
        ("bot-duel", "distance_at_most: 3", "distance_at_most: 1", "above distance_at_most"),
        ("bot-duel", "energy_at_least: 2", "energy_at_least: 6", "most_energy is 5"),
        ("bot-boss", "distance_at_most: 2", "distance_at_most: 0", "closest distance is 1"),
        ("scenario-duel", "physical, energy: -2", "physical, energy: -6", "never be taken"),
        ("scenario-duel", "discount: 0.95", "discount: 0.9999999", "never finish"),
        ("bot-boss", "distance_at_least: 4", "distance_at_least: 13", "farthest distance is 12"),
        ("scenario-boss", "health: 1300", "health: 100000", "cannot be won"),
        ("scenario-boss", "style: 10000", "style: 1000000000", "1,000,000,000 steps"),
        ("scenario-duel", "style: 10000", "style: 1000000000", "1,000,000,000 steps"),
        ("scenario-duel", "move: 1", "move: 3", "no room"),
        ("scenario-duel", "energize, energy: 4", "energize", "no effect"),
        ("scenario-duel", "beats: physical, verb: blocks, ", "", "add `beats`"),
        ("scenario-duel", "mid, far]", "mid, mid]", "twice"),
        ("scenario-duel", "  hexed:", "  idle: {turns: 1}\n  hexed:", "no action inflicts"),
        (
            "scenario-duel",
            "weights: {guard: 0.75",
            "when: [{distance_at_least: 9, weights: {hex: 1}}]\n    weights: {guard: 0.75",
            "farthest distance is 3",
        ),
    ],
)
def test_what_cannot_work_as_meant_gets_one_warning(check, kind, old, new, cause):
    text, place = edited(kind, old, new)
    result = check(text)
    (warning,) = result.err.splitlines()
    assert (result.code, warning[:9], place in warning, cause in warning) == (
        0,
        "warning: ",
        True,
        True,
    )


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_a_fight_with_no_damage_gets_one_warning(check, mode):
    text = re.sub(r"(damage|counter|drain): (\[.*?\]|\d+)", r"\1: 0", TEXTS[f"scenario-{mode}"])
    result = check(text)
    (warning,) = result.err.splitlines()
    assert (result.code, "cannot be won" in warning) == (0, True)


@pytest.mark.parametrize(("mode", "key"), [("boss", "abilities"), ("duel", "actions")])
def test_one_ability_is_too_few(check, mode, key):
    tree = yaml.safe_load(TEXTS[f"scenario-{mode}"])
    tree[key] = dict([tree[key].popitem()])
    assert f"{key}: too few entries: give at least 2, not 1" in check(yaml.safe_dump(tree)).err


def places(tree, above=()):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree[:1]):
        yield (*above, key)
        if isinstance(value, dict | list):
            yield from places(value, (*above, key))


@each_file
def test_no_wrong_value_is_refused_in_the_words_of_pydantic(kind):
    mode, tree = MODES[kind.split("-")[1]], yaml.load(TEXTS[kind], yaml.BaseLoader)
    is_bot = kind.startswith("bot")
    schema = mode.bot_schema if is_bot else mode.scenario_schema
    context = mode.vocabulary(mode.scenario()) if is_bot else SAMPLES / "typed.yaml"
    wrong_values = ("", "x" * 300, "-1", "0", "0.5", "1e30", "1e999", [], ["1"] * 40, {}, {"a": []})
    causes = set()
    for *above, key in list(places(tree)):
        parent = reduce(getitem, above, tree)
        right = parent[key]
        for parent[key] in wrong_values:
            try:
                nested((), schema, tree, context)
            except MisfitError as misfit:
                causes.add(str(misfit))
        parent[key] = right
    assert [cause for cause in causes if re.search("should|Input|valid|not fit", cause)] == []


def test_a_change_of_style_past_the_turn_limit_gets_a_warning():
    duel = MODES["duel"]
    scenario = duel.scenario()
    with pytest.warns(InputWarning, match="turn 121 never comes"):
        duel.lineup("melee:ranged@121", scenario)


@pytest.mark.parametrize("nothing", ["null", "~", "None"])
def test_no_class_is_not_the_name_of_a_class(check, nothing):
    text, _ = edited("scenario-boss", "dash: 2", f"dash: 2\n    class: {nothing}")
    assert check(text).json() == check(TEXTS["scenario-boss"]).json()


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_at_the_largest_numbers_the_compiled_and_interpreted_rules_agree(mode, tmp_path):
    text = TEXTS[f"scenario-{mode}"].partition("difficulties:")[0]
    for keys, most in {
        "health|heal|mends|dash|range|radius|revives": 10**6,
        "damage|counter|drain|fatigue": 10**4,
        "turns|switches_every": 10**9,
        "boost|deals|fury_growth": 10,
        "fury_from|fatigue_from": 1,
    }.items():
        text = re.sub(rf"\b({keys}): (\[.*?\]|[\d%]+)", rf"\1: {most}", text)
    (path := tmp_path / "vast.yaml").write_text(text, "utf-8")
    game = MODES[mode]
    scenario = game.scenario(path)
    lineup = game.lineup("healer", scenario)
    agent = game.agent("random" if mode == "boss" else "cdms", scenario)
    played = game_of(game, scenario, blank_model(scenario))
    compiled, interpreted = (
        Session(
            played.between(agent, lineup), range(5), Engine(is_compiled), trace=True
        ).play_round()
        for is_compiled in (True, False)
    )
    assert compiled.traces == interpreted.traces
    assert np.array_equal(compiled.scores, interpreted.scores) and compiled.turns.min() > 3


@pytest.mark.parametrize("agent", MODES["boss"].agents, ids=lambda agent: agent.name)
def test_heroes_who_can_use_no_ability_wait(agent, tmp_path):
    text = re.sub(
        r"(aim: \w+)", r"\1\n    cost: 999", TEXTS["scenario-boss"].replace("cost: 10", "")
    )
    (path := tmp_path / "weak.yaml").write_text(text, "utf-8")
    boss = MODES["boss"]
    with pytest.warns(InputWarning, match="cannot be won"):
        scenario = boss.scenario(path)
    game, lineup = game_of(boss, scenario, blank_model(scenario)), boss.lineup("melee", scenario)
    (trace,) = Session(game.between(agent, lineup), [1], trace=True).play_round().traces
    assert {turn["agent_action"] for turn in trace} == {"wait"}
