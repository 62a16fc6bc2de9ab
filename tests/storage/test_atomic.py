import errno
import os
import tempfile
from pathlib import Path

import pytest

from game.storage.atomic import require_same_kind, require_writable, write_atomically
from game.storage.errors import InputError
from game.storage.folders import temporary_folder

PNG = b"\x89PNG"


@pytest.fixture
def denied(monkeypatch, tmp_path):
    """As on Windows, the folder looks writable but refuses all. Holds each attempt."""
    attempts = []

    def deny(path, *_arguments, **_options):
        attempts.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    class Windows:
        name = "nt"

        def __getattr__(self, name):
            return deny if name in ("open", "mkdir") else getattr(os, name)

    monkeypatch.setattr(tempfile, "_os", Windows())
    monkeypatch.setattr(tempfile, "TMP_MAX", 100)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(Path, "open", deny)
    monkeypatch.setattr(Path, "mkdir", lambda path, **_: path.is_dir() or deny(path))
    return attempts


@pytest.mark.parametrize(
    "write",
    [
        require_writable,
        lambda folder: write_atomically(folder / "file", b""),
        lambda _: temporary_folder.__wrapped__(),
    ],
    ids=["require_writable", "write_atomically", "temporary_folder"],
)
def test_a_folder_that_denies_writing_is_tried_once(tmp_path, denied, write):
    with pytest.raises((InputError, PermissionError), match="Access is denied"):
        write(tmp_path)
    assert len(denied) == 1


def test_trying_a_folder_leaves_nothing_in_it(tmp_path):
    require_writable(tmp_path / "new")
    assert not list((tmp_path / "new").iterdir())


@pytest.mark.parametrize("content", [None, b"", PNG, PNG + b"picture"])
def test_an_output_may_replace_nothing_or_its_own_kind(tmp_path, content):
    if content is not None:
        (tmp_path / "out").write_bytes(content)
    require_same_kind(tmp_path / "out", PNG, "picture")


@pytest.mark.parametrize("content", [b"mode: boss", b"\n", PNG[:2]])
def test_an_output_may_not_replace_another_kind(tmp_path, content):
    (tmp_path / "mine.yaml").write_bytes(content)
    with pytest.raises(InputError, match=r"mine\.yaml: is not replaced.*not a picture"):
        require_same_kind(tmp_path / "mine.yaml", PNG, "picture")
