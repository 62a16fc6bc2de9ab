import gc
import json
import os
import shutil
import tempfile
from types import SimpleNamespace

import pytest
from hypothesis import settings

COMPILING = ("ai", "board", "boss", "core", "duel", "envs", "expedition", "lab")
MOST_WORKERS = 4  # More would only compile the same kernels side by side.

# Set before anything imports the game, so that no test can reach the real user folder or a screen.
# The workers of `-n` inherit it all, and so share the compiled code in that folder.
SESSION_HOME = None
if "PYTEST_XDIST_WORKER" not in os.environ:
    SESSION_HOME = tempfile.mkdtemp(prefix="adaptive-arena-tests-")
    os.environ.update(
        ADAPTIVE_ARENA_HOME=SESSION_HOME,
        SDL_VIDEODRIVER="dummy",
        SDL_AUDIODRIVER="dummy",
        OPENBLAS_NUM_THREADS="1",
    )

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    options = config.option
    if getattr(options, "numprocesses", None):
        options.maxprocesses = options.maxprocesses or MOST_WORKERS
        if options.dist == "no":
            # Neighbouring tests need the same kernels, and this keeps them on one worker.
            options.dist = "worksteal"


def pytest_collection_modifyitems(items):
    """The first worker compiles the kernels, while the others run tests that need none."""
    items.sort(key=lambda item: item.path.parent.name not in COMPILING)


def pytest_collection_finish():
    """Python would otherwise search every imported module for garbage, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_unconfigure():
    if SESSION_HOME:
        shutil.rmtree(SESSION_HOME, ignore_errors=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A user folder of each test's own."""
    monkeypatch.setenv("ADAPTIVE_ARENA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def cli(capsys):
    from game.cli.main import main

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err, json=lambda: json.loads(out))

    return run
