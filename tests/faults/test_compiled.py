"""The cache of compiled code."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import ai
from ai import code_cache, compiling
from ai.chance import uniform
from ai.code_cache import source_digest
from ai.compiling import Kernel, jitable
from game.storage.folders import kernel_cache


def third_draw(seed):
    return uniform(seed, 3)


@pytest.fixture
def cache(monkeypatch):
    monkeypatch.setattr(compiling, "_cache_folder", kernel_cache())
    return kernel_cache()


def run(code, folder, **variables):
    kept = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "NUMBA_CACHE_DIR")}
    command = [sys.executable, "-B", "-W", "error::RuntimeWarning", "-c", code]
    return subprocess.check_output(command, cwd=folder, env=kept | variables, text=True).split()


@jitable
def scaled(number, factor=2, offset=0.0):
    if number < 0:
        raise ValueError("negative")
    return np.full(2, number * factor + offset)


def test_a_callee_takes_keywords_and_defaults_returns_arrays_and_raises(cache):
    def caller(number):
        return scaled(number)[0], scaled(number, offset=0.5)[1], scaled(1, 3)[0]

    for kernel in Kernel(caller), Kernel(caller):  # The second is read from the cache.
        assert kernel(4) == (8.0, 8.5, 3.0)
        with pytest.raises(ValueError, match="negative"):
            kernel(-1)
    assert len(kernel._compiled.stats.cache_hits) == 1


DAMAGE = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[:40],
    "a block zeroed": lambda content: content[:512] + bytes(1024) + content[1536:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_compiled_again(cache, damage):
    Kernel(third_draw)(7)
    (path,) = cache.iterdir()
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    assert Kernel(third_draw)(7) == third_draw(7)
    assert path.read_bytes() != damaged


def test_a_kernel_runs_with_nowhere_to_keep_it(cache, home):
    home.write_text("a file")
    assert Kernel(third_draw)(7) == third_draw(7)


def test_a_kernel_draws_from_its_own_seed_and_no_global_one(cache):
    kernel, draws = Kernel(third_draw), set()
    for seed in range(3):
        np.random.seed(seed)
        draws.add(kernel(7))
    assert draws == {third_draw(7)} != {kernel(8)}


def test_only_the_files_used_last_are_kept(cache, monkeypatch):
    monkeypatch.setattr(code_cache, "MOST_FILES", 3)
    cache.mkdir(parents=True)
    names = [f"kernel-{age}.nbc" for age in range(6)]
    for age, name in enumerate([*names, "mine.nbc"]):
        (cache / name).touch()
        os.utime(cache / name, (0, 1000 - age))
    Kernel(third_draw)(7)
    assert [(cache / name).exists() for name in names] == [True] * 2 + [False] * 4
    assert (cache / "mine.nbc").exists()


DRAW = """
from ai.chance import uniform
from ai.compiling import Kernel
kernel = Kernel(lambda: uniform(7, 3))
def report():
    print(kernel(), kernel.interpreted(), len(kernel._compiled.stats.cache_hits))
"""


def test_a_copy_of_ai_compiles_again_only_when_what_a_kernel_imports_is_edited(tmp_path):
    shutil.copytree(Path(ai.__file__).parent, tmp_path / "ai", ignore=lambda *_: ["__pycache__"])
    (tmp_path / "draw.py").write_text(DRAW)
    callee, other, program = (
        tmp_path / "ai" / "chance.py",
        tmp_path / "ai" / "records.py",
        "import draw; draw.report()",
    )
    before, _, _ = run(program, tmp_path)
    other.write_bytes(b"# A remark.\n" + other.read_bytes())
    assert run(program, tmp_path) == [before, before, "1"]
    callee.write_bytes(callee.read_bytes().replace(b"0x21F0AAAD", b"0x21F0AAAF"))
    compiled, interpreted, _ = run(program, tmp_path)
    assert compiled == interpreted != before


def test_only_source_that_was_edited_after_its_import_is_not_cached(monkeypatch):
    edited_at = Path(__file__).stat().st_mtime
    assert source_digest(third_draw, time.time())
    assert source_digest(third_draw, edited_at - 1) is None
    monkeypatch.setattr(time, "time", lambda: 0.0)  # So every file is dated in the future.
    assert source_digest(third_draw, 0.0)


LEARN = """
import gymnasium, ai
model = ai.learn_model(gymnasium.make("FrozenLake-v1", is_slippery=False), 600, 0.9)
print(model.backups, *(model.action(state) for state in range(16)))
"""


@pytest.mark.slow
def test_with_the_compiler_disabled_the_same_model_is_learned(tmp_path):
    root, folder = Path(ai.__file__).parents[1], str(tmp_path / "code")
    interpreted = run(LEARN, root, NUMBA_DISABLE_JIT="1", NUMBA_CACHE_DIR=folder)
    assert not Path(folder).exists()
    assert interpreted == run(LEARN, root, NUMBA_CACHE_DIR=folder)
