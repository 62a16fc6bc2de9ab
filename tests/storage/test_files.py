import errno
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from game.core.models.finding import find_model
from game.expedition.relic_values import worths_fingerprint
from game.modes import MODES, TYPED_NAMES, mode_of
from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.storage.model_file import file_name
from game.tour.chapters import read_tour
from game.tour.stored_fights import fingerprint_of
from tests.courses import LONG_NIGHT, THRONE_ROAD
from tests.faults.process import SAMPLES


@pytest.fixture(params=TYPED_NAMES)
def mode(request):
    return MODES[request.param]


@pytest.fixture
def model_path(mode, tmp_path):
    names = (file_name(mode.name, each) for each in mode.fingerprints(mode.scenario()))
    path = next(filter(Path.exists, (shipped("data", "models", name) for name in names)))
    return Path(shutil.copy(path, tmp_path))


def test_exactly_the_current_models_ship_and_they_are_small():
    current = {file_name(name, m.fingerprints(m.scenario())[0]) for name, m in MODES.items()}
    # Users' copies of the released Mire still find its model.
    others = SAMPLES / "released-mire.yaml", shipped("data", "lessons", "board.yaml")
    for path in (*shipped("data", "scenarios").glob("*.yaml"), *others):
        mode = mode_of(path)
        current.add(file_name(mode.name, mode.fingerprints(mode.scenario(path))[0]))
    vault = file_name("boss", MODES["boss"].fingerprints(MODES["boss"].scenario())[0])
    current.add(vault.replace(".npz", "-blind.npz"))
    current |= {file_name("expedition", worths_fingerprint(c)) for c in (THRONE_ROAD, LONG_NIGHT)}
    bets = [bet for chapter in read_tour() for bet in chapter.bets.values()]
    on_boards = (bet for bet in bets if bet.games[0].mode.name == "board")
    current |= {file_name("tour", fingerprint_of(bet)) for bet in on_boards}
    files = list(shipped("data", "models").iterdir())
    assert {path.name for path in files} == current
    assert max(path.stat().st_size for path in files) < 5_000_000


@pytest.mark.parametrize("keep", [0, 10, 5000])
def test_a_cut_model_is_reported_by_name(mode, model_path, keep):
    model_path.write_bytes(model_path.read_bytes()[:keep])
    with pytest.raises(InputError, match=f"{model_path.name}.*damaged.*build_model"):
        find_model(mode, mode.scenario(), model_path.parent)


def test_a_model_with_any_array_misshapen_is_refused(mode, model_path):
    with np.load(model_path) as stored:
        arrays = dict(stored)
    scenario = mode.scenario()
    for name, array in arrays.items():
        np.savez(model_path, **arrays | {name: np.append(array, array)[None, None, None]})
        with pytest.raises(InputError, match="damaged"):
            find_model(mode, scenario, model_path.parent)


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_previous_file_whole(tmp_path, monkeypatch, fault):
    def fail(_):
        raise fault

    path = tmp_path / "file"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((InputError, KeyboardInterrupt)):
        write_atomically(path, b"new")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("file", b"old")]
