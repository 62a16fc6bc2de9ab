import os
import shutil
import tempfile

import pytest
from hypothesis import settings

# Set before anything imports the game, so that no test can reach the real user folder or a screen.
SESSION_HOME = tempfile.mkdtemp(prefix="adaptive-arena-tests-")
os.environ.update(
    ADAPTIVE_ARENA_HOME=SESSION_HOME,
    SDL_VIDEODRIVER="dummy",
    SDL_AUDIODRIVER="dummy",
    OPENBLAS_NUM_THREADS="1",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_unconfigure():
    shutil.rmtree(SESSION_HOME, ignore_errors=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A user folder of each test's own."""
    monkeypatch.setenv("ADAPTIVE_ARENA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
