import gzip
import hashlib
import io
import json
import os
import re
import tracemalloc
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from game.core.replay import read_replay, write_replay
from game.modes import MODES
from game.shapes import SHAPES
from game.storage import model_file
from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.model_file import read_model, write_model
from game.storage.players import Save, save_path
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


def npy_header(*shape, kind="<f8"):
    header = io.BytesIO()
    layout = {"descr": kind, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, layout)
    return header.getvalue()


@pytest.mark.parametrize(
    ("start", "claimed", "method", "cause"),
    [
        (npy_header(10**6), None, zipfile.ZIP_DEFLATED, "unpacks to more than the limit"),
        (npy_header(10**6), 10**5, zipfile.ZIP_DEFLATED, "not of the size that it claims"),
        (npy_header(10**12, kind="<U0"), 128, zipfile.ZIP_DEFLATED, "CRC|not of the size"),
        (npy_header(10**4), 80_128, zipfile.ZIP_DEFLATED, "CRC"),
        (npy_header(10), 208, zipfile.ZIP_BZIP2, "packed in an unknown way"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\x7f", 10**5, zipfile.ZIP_DEFLATED, "not a plain array"),
        (b"text", 10**5, zipfile.ZIP_DEFLATED, "magic string"),
    ],
    ids=range(7),
)
def test_a_model_that_lies_is_refused_without_unpacking_it(
    tmp_path, monkeypatch, start, claimed, method, cause
):
    monkeypatch.setattr(model_file, "MOST_UNPACKED_BYTES", 10**6)
    path = write_model(tmp_path, "duel", "0", {}, {})
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("a.npy", start + bytes(8 * 10**6), method)
        if claimed:
            archive.getinfo("a.npy").file_size = claimed
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"{path.name}.*({cause})"):
            read_model(path, "duel", "0", dict, "")
        assert tracemalloc.get_traced_memory()[1] < 4 * 10**6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("arrays", "about", "cause"),
    [
        ({"a": np.array([print], dtype=object)}, {}, "not of the size"),
        ({f"a{n}": [0] for n in range(1000)}, {}, "limit of 1,000 arrays"),
        ({}, {"notes": " " * 10**6}, "header is past the limit"),
        ({}, {"mode": "boss"}, "another scenario"),
    ],
)
def test_a_model_with_strange_contents_is_refused(tmp_path, arrays, about, cause):
    path = write_model(tmp_path, "duel", "0", arrays, about)
    with pytest.raises(InputError, match=cause):
        read_model(path, "duel", "0", dict, "")


def test_a_model_too_large_to_read_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(model_file, "MOST_UNPACKED_BYTES", 10**6)
    with pytest.raises(InputError, match="limit of 1 MB"):
        write_model(tmp_path, "duel", "0", {"a": np.zeros(10**6)}, {})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (b"[" * 100_000, "levels of nesting"),
        (b"[" * 30 + b"]" * 30, "levels of nesting"),
        (b"[" + b"[]," * 1_100_000 + b"0]", "values"),
        (b"[" + b"0," * 10_001 + b"0]", "entries"),
        (b"1e999", "out of range"),
        (b"NaN", "out of range"),
        (gzip.compress(bytes(10**6), mtime=0), "damaged"),
    ],
    ids=range(7),
)
def test_json_that_would_explode_is_refused(cli, tmp_path, value, cause):
    body = b'{"seed":1,"rounds":[%s],"summary":{}}' % value
    checksum = hashlib.sha256(body).hexdigest().encode()
    (path := tmp_path / "r").write_bytes(
        b'{"version":1,"checksum":"%s","replay":%s}' % (checksum, body)
    )
    assert cause in cli("replay", path).err
    write_atomically(save_path("Ann"), b'{"name": "Ann", "more": %s}' % value)
    assert cause in cli("players").err


def test_validation_stops_at_the_first_bad_entry():
    with pytest.raises(ValidationError) as raised:
        Save.model_validate({"name": "Ann", "modes": {"duel": {"fights": [0] * 1000}}})
    assert raised.value.error_count() == 1


def test_a_replay_that_has_been_reformatted_still_opens(cli, tmp_path):
    watched = cli("watch", "duel", "--json", "--rounds", 2, "--record", path := tmp_path / "r")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=1), "utf-16")
    assert cli("replay", path, "--json").json() == watched.json()


@pytest.mark.parametrize(("mode", "agent"), [(m, a) for m in MODES for a in MODES[m].agents])
def test_every_agents_replay_fits_together_until_its_stage_shrinks(cli, tmp_path, mode, agent):
    path = tmp_path / "r"
    watched = cli("watch", mode, "--agent", agent, "--bot", "healer", "--json", "--record", path)
    assert cli("replay", path, "--json").json() == watched.json()
    replay = read_replay(path, SHAPES)
    (record,) = replay.rounds
    record.stage = replace(record.stage, **{"size": (2, 2)} if mode == "boss" else {"health": 5})
    write_replay(path, replay)
    assert re.search("damaged.*(off the map|health is out of range)", cli("replay", path).err)
