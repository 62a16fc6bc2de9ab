"""`build_model --player`, as its user meets it."""

import io
import json
import shutil
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from game.core.models.finding import find_model
from game.duel.counters import coach, learning
from game.storage.counter_files import counter_folder
from game.storage.folders import shipped

PLAYER = "../Zoë"
SAMPLES = Path(__file__).parents[1] / "samples"
LADDER = """
name: ladder
mode: duel
weights: {shoot: 0.8, movement: 0.1, energize: 0.1}
when:
  - {distance_at_most: 1, weights: {guard: 0.8, retreat: 0.1, hex: 0.1}}
  - {distance_at_least: 3, weights: {strike: 0.7, lunge: 0.1, advance: 0.1, focus: 0.1}}
"""


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(learning, "_STEPS", 30_000)
    monkeypatch.setattr(learning, "_TRIALS", 4)


@pytest.fixture
def watch(cli, tmp_path):
    (tmp_path / "ladder.yaml").write_text(LADDER)

    def rounds(*flags, then=""):
        flags = ("--bot", f"{tmp_path / 'ladder.yaml'}{then}", "--player", PLAYER, *flags)
        return cli("watch", "duel", *flags, "--json", "--trace").json()["series"][0]["rounds"]

    return rounds


@pytest.fixture
def learn(cli):
    return lambda *flags: cli("build_model", "--player", PLAYER, "--json", *flags)


@pytest.fixture
def stored(watch):
    """Three duels, and the sample of format 1 as what was learned from them."""
    watch("--rounds", 3)
    (sample,) = (SAMPLES / "counters-1").iterdir()
    counter_folder(PLAYER).mkdir()
    return Path(shutil.copy(sample, counter_folder(PLAYER)))


def systems(played):
    return [turn["system"] for turn in played["trace"]]


@pytest.mark.slow
def test_a_learned_counter_gains_on_what_the_same_rival_would_have_scored(
    watch, learn, home, tmp_path, monkeypatch
):
    monkeypatch.setattr(learning, "_STEPS", 200_000)  # A quick counter is no match for the rival.
    # The rival reads the distance as it plays, but not a habit that follows the player's energy.
    shutil.copy(shipped("data", "lab", "uncovered", "spender.yaml"), tmp_path / "ladder.yaml")
    watch("--rounds", 3)
    shutil.copytree(home / "players", home / "before")
    (report,) = learn().json()["models"]
    assert report["adopted"] and report["margin"] > report["best_margin"] >= report["rival_margin"]
    assert {"mode", "steps", "states", "backups", "seconds"} < report.keys()
    assert Path(report["path"]).parents[1] == home / "players"
    after = watch("--rounds", 6, "--seed", 2)
    shutil.rmtree(home / "players")
    (home / "before").rename(home / "players")
    before = watch("--rounds", 6, "--seed", 2)
    assert fmean(a["score"] - b["score"] for a, b in zip(after, before, strict=True)) >= 200
    assert fmean(s == "learned-1" for played in after for s in systems(played)) > 0.9


def test_it_is_dropped_when_the_player_changes_style_and_taken_up_when_they_return(watch, stored):
    used = systems(watch(then=":melee@6")[0])
    assert set(used[:5]) == {"learned-1"} and "learned-1" not in used[16:]
    used = systems(watch("--seed", 3)[0])
    assert (used[0] != "learned-1", used[-1]) == (True, "learned-1")


def test_the_published_rival_stays_as_published(watch, stored):
    assert "learned-1" in systems(watch("--agent", "cdms-steady")[0])
    assert "learned-1" not in systems(watch("--agent", "cdms")[0])


def test_a_counter_that_cannot_beat_the_present_best_is_not_adopted(
    watch, learn, stored, monkeypatch
):
    monkeypatch.setattr(learning, "_DAMAGE_WORTHS", (-5.0,))  # It learns to spare the player.
    (report,) = learn().json()["models"]
    assert not report["adopted"] and report["margin"] <= report["best_margin"]
    assert set(systems(watch()[0])) == {"learned-1"}


def test_no_counter_is_tested_on_a_duel_that_it_trained_on(watch, learn, monkeypatch):
    fitted, contests, fit = {}, [], learning.StandIn.fit
    contest = learning.CounterLearner._compare

    def noted_fit(questions, moves, hints):
        stand_in = fit(questions, moves, hints)
        duels = np.split(moves.made, np.flatnonzero(moves.cues[:, 1] == 1)[1:])
        fitted[id(stand_in)] = {tuple(duel) for duel in duels}
        return stand_in

    def noted_contest(learner, fold, counter, judge):
        contests.append((fitted[id(counter.stand_in)], fitted[id(judge)]))
        return contest(learner, fold, counter, judge)

    monkeypatch.setattr(learning.StandIn, "fit", noted_fit)
    monkeypatch.setattr(learning.CounterLearner, "_compare", noted_contest)
    watch("--rounds", 3)
    learn()
    assert [(len(a), len(b), len(a | b)) for a, b in contests] == [(2, 1, 3)] * 3


@pytest.mark.slow
def test_out_keeps_it_apart_and_jobs_change_nothing(watch, learn, tmp_path):
    watch("--rounds", 3)
    one, two = (learn("--out", tmp_path / n, "--jobs", n).json()["models"][0] for n in "12")
    assert one | {"path": "", "seconds": 0} == two | {"path": "", "seconds": 0}
    assert "learned-1" not in systems(watch()[0])
    assert "learned-1" in systems(watch("--models", tmp_path / "1")[0])


def test_what_cannot_be_learned_is_explained(cli, watch, learn):
    assert "unknown player" in learn().err
    watch("--rounds", 2)
    assert (learn().code, "play 1 more" in learn().err) == (2, True)
    assert "only the duel" in cli("build_model", "boss", "--player", PLAYER).err


def test_a_duel_that_does_not_replay_is_skipped(watch, learn, home):
    watch("--rounds", 3)
    (path,) = (home / "players").glob("*.json")
    save = json.loads(path.read_bytes())
    save["modes"]["duel"]["fights"][0]["score"] += 1
    save["modes"]["duel"]["fights"][1]["player_actions"][0] = "dance"
    path.write_text(json.dumps(save))
    assert "Skipped 2 of" in learn().err


def test_players_lists_it_and_forgetting_removes_it(cli, stored, home):
    (listed,) = cli("players", "--json").json()["players"][0]["counters"]
    assert (listed["names"], listed["path"]) == (["learned-1"], str(stored))
    assert "learned-1" in cli("players").out
    assert cli("players", "--forget", PLAYER).code == 0
    assert [path.name for path in (home / "players").iterdir()] in ([], [".lock"])


def test_an_outdated_counter_is_learned_again_once(cli, stored, monkeypatch):
    monkeypatch.setattr(coach, "COUNTER_VERSION", 0)
    flags = ("watch", "duel", "--player", PLAYER, "--trace", "--json")
    first = cli(*flags)
    assert "rules have changed" in first.err and "Adopted" in first.err and "learned-1" in first.out
    assert stored.exists() and not cli(*flags).err


def test_with_no_compiler_the_rival_goes_without_an_outdated_counter(watch, stored, monkeypatch):
    monkeypatch.setattr(coach, "COUNTER_VERSION", 0)
    monkeypatch.setattr(coach, "can_compile", lambda: False)
    assert "learned-1" not in systems(watch()[0])
    assert list(stored.parent.iterdir()) == [stored]


def test_under_rules_that_no_duel_fits_it_says_so_and_plays_on(cli, stored, tmp_path, monkeypatch):
    rules = shipped("data", "duel.yaml").read_text("utf-8").replace("health: 1000", "health: 700")
    (tmp_path / "duel.yaml").write_text(rules, "utf-8")
    monkeypatch.setattr(
        "game.core.game.model_for", lambda mode, *_: find_model(mode, mode.scenario())
    )
    played = cli(
        "watch", "duel", "--player", PLAYER, "--scenario", tmp_path / "duel.yaml", "--json"
    )
    assert (played.code, "Too few of their duels replay" in played.err) == (0, True)


@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_a_bad_file_is_named_and_left_alone(cli, stored, learn, fault):
    content = io.BytesIO()
    if fault == "newer":
        np.savez(content, header=np.array('{"version": 99}'))
    stored.write_bytes(content.getvalue())
    for result in (learn(), cli("watch", "duel", "--player", PLAYER, "--json")):
        assert result.code == 2 and str(stored) in result.err and fault in result.err
    assert stored.read_bytes() == content.getvalue()
