import gzip
from pathlib import Path

import pytest

from game.core.records import replay


@pytest.fixture
def recorded(cli, tmp_path):
    cli("watch", "duel", "--json", "--record", tmp_path / "duel.json")
    return tmp_path / "duel.json"


@pytest.mark.parametrize("mode", ["boss", "duel"])
@pytest.mark.parametrize("flags", [["--json"], ["--json", "--trace"]])
def test_a_replay_gives_the_json_of_its_match(cli, tmp_path, mode, flags):
    match = ["watch", mode, "--bot", "melee:ranged@5,healer", "--rounds", 2, "--seed", 7, *flags]
    watched = cli(*match, "--record", tmp_path / "replay.json").json()
    assert cli("replay", tmp_path / "replay.json", *flags).json() == watched == cli(*match).json()


@pytest.mark.parametrize("mode", ["boss", "duel"])
def test_a_replay_tells_its_turns_as_they_were_told(cli, tmp_path, mode):
    told = cli("watch", mode, "--headless", "--record", tmp_path / "replay.json").out.splitlines()
    assert cli("replay", tmp_path / "replay.json", "--headless").out.splitlines()[:-1] == told[:-1]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text.replace('"distance":1', '"distance":9'), "distance does not exist"),
        (lambda text: text.replace('"distance":1', '"distance":2'), "checksum"),
        (lambda text: text.replace('"version":1', '"version":2'), "format 2 is from a newer"),
    ],
)
def test_a_bad_replay_is_refused_by_name(cli, recorded, damage, cause):
    recorded.write_text(damage(recorded.read_text()))
    result = cli("replay", recorded, "--json")
    assert (result.code, result.out) == (2, "")
    assert recorded.name in result.err and cause in result.err


def test_the_size_limit_is_stated(cli, recorded, monkeypatch):
    monkeypatch.setattr(replay, "MOST_BYTES", 1000)
    assert "1,000 bytes" in cli("replay", recorded, "--json").err
    assert "1,000 bytes" in cli("watch", "duel", "--json", "--record", recorded).err


@pytest.mark.parametrize(
    "flags",
    [["--record", "x", "--series", 2], ["--versus", "cdms", "--player", "A"], ["--versus", "x"]],
)
def test_flags_that_do_not_fit_are_bad_input(cli, flags):
    assert cli("watch", "duel", "--json", *flags).code == 2


def test_versus_plays_each_agent_as_it_would_alone_and_tallies_more_fights(cli, monkeypatch):
    monkeypatch.setattr("game.cli.watch.VERSUS_FIGHTS", 5)
    both = cli("watch", "duel", "--versus", "script-1", "--json").json()
    versus = both.pop("versus")
    assert both == cli("watch", "duel", "--json").json()
    alone = cli("watch", "duel", "--agent", "script-1", "--series", 5, "--json").json()["series"]
    assert versus["series"] == alone[:1]
    scores = [series["rounds"][0]["score"] for series in alone]
    assert versus["tally"][1]["mean_score"] == pytest.approx(sum(scores) / 5)
    assert "Over 5 fights" in cli("watch", "duel", "--versus", "script-1", "--headless").out


def test_recording_never_replaces_a_file_that_is_not_a_replay(cli, tmp_path):
    (precious := tmp_path / "bot.yaml").write_text("name: mine")
    for path in (precious, tmp_path):
        assert cli("watch", "duel", "--json", "--record", path).code == 2
    assert precious.read_text() == "name: mine"
    codes = [cli("watch", "duel", "--json", "--record", tmp_path / "r").code for _ in range(2)]
    assert codes == [0, 0]


@pytest.mark.parametrize(("mode", "turns", "score"), [("boss", 45, -181), ("duel", 35, 548)])
def test_a_replay_of_format_1_opens_whole(cli, tmp_path, mode, turns, score):
    sample = Path(__file__).parents[1] / "samples" / f"replay-1-{mode}.json.gz"
    (path := tmp_path / "replay.json").write_bytes(gzip.decompress(sample.read_bytes()))
    (played,) = cli("replay", path, "--json", "--trace").json()["series"][0]["rounds"]
    assert (len(played["trace"]), played["score"]) == (turns, score)
    assert cli("replay", path, "--headless").out.count("Turn ") == turns


@pytest.mark.parametrize("name", ["replay-1-boss", "replay-1-duel", "replay-1-window"])
def test_a_compressed_replay_opens_as_it_is(cli, tmp_path, name):
    sample = Path(__file__).parents[1] / "samples" / f"{name}.json.gz"
    (plain := tmp_path / "replay.json").write_bytes(gzip.decompress(sample.read_bytes()))
    opened = cli("replay", sample, "--json", "--trace")
    assert opened.json() == cli("replay", plain, "--json", "--trace").json()
    turns = opened.json()["series"][0]["rounds"][0]["turns"]
    assert cli("replay", sample, "--headless").out.count("Turn ") == turns > 0
