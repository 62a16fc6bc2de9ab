import shutil

import pytest

from game.storage import folders


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A copy of data/, which the game then reads. `data.edit` changes one of its files."""
    root = tmp_path / "copy"
    shutil.copytree(folders.shipped("data"), root / "data")
    monkeypatch.setattr(folders, "_PACKAGE", root / "game")

    class Data:
        path = root / "data"

        def write(self, name, content):
            (self.path / name).write_bytes(content)

        def edit(self, name, old, new):
            text = (self.path / name).read_text("utf-8")
            assert old in text
            self.write(name, text.replace(old, new).encode())

    return Data()
