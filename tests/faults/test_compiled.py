"""The cache of compiled code."""

import os

import numba
import numpy as np
import pytest

from ai.chance import uniform
from ai.compiling import Kernel, cache_in
from game.storage.kernel_cache import MOST_CACHES, kernel_cache, kernel_digest


def third_draw(seed):
    return uniform(seed, 3)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")  # So that it is put back.
    cache_in(tmp_path / "cache")
    return tmp_path / "cache"


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("keep", [0, 40])
def test_a_damaged_cache_is_compiled_again(cache, pattern, keep):
    Kernel(third_draw)(7)
    (path,) = cache.rglob(pattern)
    path.write_bytes(path.read_bytes()[:keep])
    assert Kernel(third_draw)(7) == third_draw(7)
    assert all(each.stat().st_size > keep for each in cache.rglob(pattern))


def test_a_kernel_runs_with_nowhere_to_keep_it(cache, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "makedirs", refuse)
    assert Kernel(third_draw)(7) == third_draw(7)
    assert not cache.exists()


def test_an_unwritable_user_folder_does_not_leave_numba_to_choose_a_cache(home):
    home.write_text("a file")
    kernel_cache().mkdir(exist_ok=True)
    assert home not in kernel_cache().parents


def test_a_kernel_draws_from_its_own_seed_and_no_global_one(cache):
    kernel, draws = Kernel(third_draw), set()
    for seed in range(3):
        np.random.seed(seed)
        draws.add(kernel(7))
    assert draws == {third_draw(7)} != {kernel(8)}


@pytest.mark.parametrize(
    ("changed", "matters"), [("callee", True), ("limits", True), ("sizes", True), ("menu", False)]
)
def test_the_cache_moves_when_a_callee_or_a_constant_changes(tmp_path, changed, matters):
    (game := tmp_path / "game").mkdir()
    sources = {
        "callee": "from ai.compiling import jitable\nfrom game.limits import (\n    MOST,\n)\n",
        "limits": "from game.sizes import WIDTH\nfrom game.menu import Menu\n",
        "sizes": "WIDTH = 1\n",
        "menu": "",
    }
    for name, source in sources.items():
        (game / f"{name}.py").write_text(source)
    before = kernel_digest(tmp_path)
    (game / f"{changed}.py").write_text(sources[changed] + "changed = 1")
    assert (kernel_digest(tmp_path) != before) == matters


def test_only_the_caches_used_last_are_kept(home):
    names = [f"{age:016x}" for age in range(6)]
    for age, name in enumerate([*names, "mine"]):
        (home / "compiled" / name / "kernels").mkdir(parents=True)
        os.utime(home / "compiled" / name, (0, 1000 - age))
    kernel_cache()
    assert {p.name for p in (home / "compiled").iterdir()} == {*names[: MOST_CACHES - 1], "mine"}
