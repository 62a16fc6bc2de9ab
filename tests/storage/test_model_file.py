import io
import tracemalloc
import zipfile

import numpy as np
import pytest

from game.storage import model_file
from game.storage.errors import InputError
from game.storage.model_file import checked, read_model, write_model


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(model_file, "MOST_UNPACKED_BYTES", 10**6)


def read(path):
    return read_model(path, "duel", "0", lambda arrays: checked(arrays, "a", "f", (None,)), "Redo.")


def npy_header(*shape, kind="<f8"):
    header = io.BytesIO()
    layout = {"descr": kind, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, layout)
    return header.getvalue()


def test_a_model_reads_back_as_it_was_written(tmp_path):
    assert read(write_model(tmp_path, "duel", "0", {"a": [0.5, -2]}, {})).tolist() == [0.5, -2]


def test_a_header_has_a_smaller_limit_than_the_arrays(tmp_path):
    np.savez_compressed(path := tmp_path / "m.npz", header=np.array("[]," * 100_000))
    with pytest.raises(InputError, match="its header is past the limit of 1 MB"):
        read(path)


@pytest.mark.parametrize("entry", ["a", "header"])
def test_a_model_past_the_limit_is_refused_without_unpacking_it(tmp_path, small_limit, entry):
    header = np.array('{"version": 1, "mode": "duel", "fingerprint": "0"}')
    np.savez_compressed(path := tmp_path / "m.npz", **{"header": header, entry: np.zeros(10**6)})
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"m\.npz.*the limit of 1 MB"):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < 4 * 10**6
    finally:
        tracemalloc.stop()


def test_a_model_too_large_to_read_is_not_written(tmp_path, small_limit):
    with pytest.raises(InputError, match="limit of 1 MB"):
        write_model(tmp_path, "duel", "0", {"a": np.zeros(10**6)}, {})
    assert not list(tmp_path.iterdir())


def test_a_newer_model_is_left_alone_however_large_it_unpacks(tmp_path, small_limit):
    header = np.array('{"version": 2}')
    np.savez_compressed(tmp_path / "duel-0.npz", header=header, a=np.zeros(10**6))
    with pytest.raises(InputError, match="newer"):
        write_model(tmp_path, "duel", "0", {}, {})


@pytest.mark.parametrize(
    "content", [npy_header(10**6), npy_header(10**15), npy_header(10**12, kind="<U0"), b"text"]
)
def test_an_array_that_is_not_what_it_claims_is_refused(tmp_path, content):
    path = write_model(tmp_path, "duel", "0", {}, {})
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("a.npy", content)
    with pytest.raises(InputError, match=rf"{path.name}: the model is damaged .*Redo"):
        read(path)


@pytest.mark.parametrize(
    ("arrays", "about", "cause"),
    [
        ({"a": np.array([print], dtype=object)}, {}, "has been altered"),
        ({"a": [np.nan]}, {}, "out of range"),
        ({"a": [1e300]}, {}, "out of range"),
        ({"a": [1]}, {}, "wrong shape or type"),
        ({}, {}, "it has no 'a'"),
        ({}, {"mode": "boss"}, "another scenario"),
    ],
)
def test_a_model_with_strange_contents_is_refused(tmp_path, arrays, about, cause):
    with pytest.raises(InputError, match=cause):
        read(write_model(tmp_path, "duel", "0", arrays, about))


@pytest.mark.parametrize("content", [b"", b"name: a", b"PK\x03\x04", npy_header(1) + bytes(8)])
def test_another_kind_of_file_is_refused_and_can_be_built_over(tmp_path, content):
    (path := tmp_path / "duel-0.npz").write_bytes(content)
    with pytest.raises(InputError, match="another kind of file"):
        read(path)
    assert read(write_model(tmp_path, "duel", "0", {"a": [1.0]}, {})).tolist() == [1]


def test_a_flipped_bit_never_changes_what_is_read(tmp_path):
    values = np.random.default_rng(0).random(20)
    path = write_model(tmp_path, "duel", "0", {"a": values}, {})
    whole = path.read_bytes()
    for place, byte in enumerate(whole):
        path.write_bytes(whole[:place] + bytes([byte ^ 1 << place % 8]) + whole[place + 1 :])
        try:
            found = read(path)
        except InputError:
            continue
        assert np.array_equal(found, values)
