import gzip
import hashlib
import json
import os
import re
from dataclasses import replace

import pytest
from pydantic import ValidationError

from game.core.records.replay import ReplayFullError, ReplayWriter, read_replay
from game.modes import MODES, TYPED_NAMES
from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.players import save_path
from game.storage.save_format import Save
from tests.faults.process import SAMPLES, posix_only


@posix_only
@pytest.mark.parametrize(("make", "cause"), [(os.mkfifo, "a pipe"), (os.mkdir, "a folder")])
def test_a_pipe_or_a_folder_in_place_of_a_file_is_refused(cli, tmp_path, make, cause):
    odd = tmp_path / next(SAMPLES.glob("duel-*.npz")).name
    save_path("Ann").parent.mkdir(parents=True)
    make(odd), make(save_path("Ann"))
    watch = ("watch", "duel", "--json")
    for command in (
        ("check", odd),
        ("replay", odd),
        *((*watch, flag, odd) for flag in ("--scenario", "--bot", "--record")),
        (*watch, "--scenario", SAMPLES / "scenario-1-duel.yaml", "--models", tmp_path),
        (*watch, "--player", "Ann"),
    ):
        result = cli(*command)
        assert (result.code, f"is {cause}" in result.err) == (2, True)


def write_replay(path, body):
    checksum = hashlib.sha256(body).hexdigest().encode()
    path.write_bytes(b'{"version":1,"checksum":"%s","replay":%s}' % (checksum, body))


@pytest.mark.parametrize(
    "value",
    [
        b"[" * 100_000,
        b"[" * 30 + b"]" * 30,
        b"[" + b"[]," * 100_000 + b"0]",
        b"9" * 5000,
        b"1e999",
        b"NaN",
        gzip.compress(bytes(10**6), mtime=0),
    ],
    ids=range(7),
)
def test_json_that_would_explode_gets_one_line(cli, tmp_path, value):
    write_replay(path := tmp_path / "r", b'{"seed":1,"rounds":[%s],"summary":{}}' % value)
    write_atomically(save_path("Ann"), b'{"version": 2, "name": %s}' % value)
    for result, code in ((cli("replay", path), 2), (cli("players", "--json"), 0)):
        (line,) = result.err.splitlines()
        assert (result.code, "is damaged" in line, len(line) < 800) == (code, True, True)


@pytest.mark.parametrize("key", [b"score", b"performance", b"turn", b"dealt", b"script-1"])
@pytest.mark.parametrize(
    "number", [b"NaN", b"-Infinity", b"1e+308", b"1" + b"0" * 400], ids=range(4)
)
def test_a_replay_with_a_true_checksum_and_a_wild_number_is_refused(cli, tmp_path, key, number):
    tree = json.loads(gzip.decompress((SAMPLES / "replay-1-duel.json.gz").read_bytes()))
    body = json.dumps(tree["replay"], separators=(",", ":")).encode()
    body, changes = re.subn(rb'("%s":)[-0-9.]+' % key, rb"\g<1>" + number, body, count=1)
    write_replay(path := tmp_path / "r", body)
    result = cli("replay", path, "--json", "--trace")
    assert (changes, result.code, "is damaged" in result.err) == (1, 2, True)


@pytest.mark.parametrize("change", [{"features": {}}, {"weights": {"script-1": 1e17}}], ids=str)
def test_a_reading_that_the_overlay_could_not_draw_is_refused(cli, tmp_path, change):
    body = json.loads(gzip.decompress((SAMPLES / "replay-1-duel.json.gz").read_bytes()))["replay"]
    body["rounds"][0]["frames"][0]["reading"] |= change
    write_replay(path := tmp_path / "r", json.dumps(body, separators=(",", ":")).encode())
    result = cli("replay", path, "--json")
    assert (result.code, "weight" in result.err) == (2, True)


def test_a_replay_that_unpacks_past_the_limit_is_refused(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("game.core.records.replay.MOST_BYTES", 10**6)
    (path := tmp_path / "r.json.gz").write_bytes(gzip.compress(bytes(2 * 10**6)))
    assert "unpacks to more than the limit of 1 MB" in cli("replay", path).err


def test_millions_of_values_are_refused(cli, tmp_path):
    flood = b"[]," * 1_100_000 + b"not JSON"
    write_atomically(save_path("Ann"), b'{"version": 2, "name": [%s' % flood)
    assert "past the limit of 2,000,000 values" in cli("players", "--json").err
    write_replay(path := tmp_path / "r", b'{"seed":1,"rounds":[%s' % flood)
    assert "is damaged" in cli("replay", path).err


def test_a_bad_round_is_refused_before_the_next_is_parsed(cli, tmp_path):
    forged = b'{"mode":"duel","played":0,"agent_wins":0}'
    write_replay(path := tmp_path / "r", b'{"seed":1,"rounds":[%s,not JSON' % forged)
    assert "agent: Field required" in cli("replay", path).err


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_only_its_size_limits_a_replay(tmp_path, monkeypatch, mode):
    record = read_replay(SAMPLES / f"replay-1-{mode}.json.gz", MODES).rounds[0]
    monkeypatch.setattr("game.storage.json_text.MOST_VALUES", 100)
    writer = ReplayWriter(path := tmp_path / "r", 1)
    for more_rounds in (3, 2, 1):
        writer.add(record, {}, more_rounds)
    monkeypatch.setattr("game.core.records.replay.MOST_BYTES", path.stat().st_size + 10**6)
    with pytest.raises(ReplayFullError, match="ends after round 3"):
        writer.add(record, {})
    assert read_replay(path, MODES).rounds == [record] * 3


@pytest.mark.parametrize(
    "modes", [{"duel": {"fights": [0] * 1000}}, dict.fromkeys(map(str, range(1000)), 0)]
)
def test_validation_stops_at_the_first_bad_entry(modes):
    with pytest.raises(ValidationError) as raised:
        Save.model_validate({"name": "Ann", "modes": modes})
    assert raised.value.error_count() == 1


def test_validation_of_a_replay_stops_at_the_first_bad_turn(tmp_path):
    body = json.loads(gzip.decompress((SAMPLES / "replay-1-duel.json.gz").read_bytes()))["replay"]
    body["rounds"][0]["turns"] = [0] * 1000
    write_replay(path := tmp_path / "r", json.dumps(body).encode())
    with pytest.raises(InputError) as raised:
        read_replay(path, MODES)
    assert raised.value.__context__.error_count() == 1


def test_a_replay_that_has_been_reformatted_still_opens(cli, tmp_path):
    watched = cli("watch", "duel", "--json", "--rounds", 2, "--record", path := tmp_path / "r")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=1), "utf-16")
    assert cli("replay", path, "--json").json() == watched.json()


@pytest.mark.parametrize(
    ("mode", "agent"), [(m, a.name) for m in TYPED_NAMES for a in MODES[m].agents]
)
def test_every_agents_replay_fits_together_until_its_stage_shrinks(cli, tmp_path, mode, agent):
    path = tmp_path / "r"
    watched = cli("watch", mode, "--agent", agent, "--bot", "healer", "--json", "--record", path)
    assert cli("replay", path, "--json").json() == watched.json()
    replay = read_replay(path, MODES)
    (record,) = replay.rounds
    record.stage = replace(record.stage, **{"size": (2, 2)} if mode == "boss" else {"health": 5})
    ReplayWriter(path, replay.seed).add(record, replay.summary)
    assert re.search("damaged.*(off the map|health is out of range)", cli("replay", path).err)


def test_a_replay_whose_own_keys_are_in_another_order_still_opens(cli, tmp_path):
    tree = json.loads(gzip.decompress((SAMPLES / "replay-1-duel.json.gz").read_bytes()))
    tree["replay"] = dict(sorted(tree["replay"].items()))
    (path := tmp_path / "r").write_text(json.dumps(tree))
    assert cli("replay", path, "--json").code == 0
