"""Where the game's own files are, and where the user's go."""

import atexit
import hashlib
import os
import re
import shutil
import tempfile
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from game.storage.errors import InputWarning

MOST_CACHES = 3  # So that a few installs can share the user's folder.

_PACKAGE = Path(__file__).resolve().parents[1]
_KERNEL_SIGNS = re.compile(rb"ai\.compiling|struct\(")
_IMPORT_OF_CONSTANT = re.compile(
    rb"^from ([\w.]+) import (?:\([^)]*|.*)\b[A-Z_]{2,}\b", re.MULTILINE
)


def shipped(*parts: str) -> Path:
    """A path under assets/ or data/: beside the package in a checkout, inside it in a wheel."""
    bundled = _PACKAGE / "bundled"
    return (bundled if bundled.is_dir() else _PACKAGE.parent).joinpath(*parts)


def user_folder(*parts: str) -> Path:
    chosen = os.environ.get("ADAPTIVE_ARENA_HOME")
    try:
        root = Path(chosen or platformdirs.user_data_path("adaptive-arena", False)).expanduser()
    except RuntimeError:  # There is no home folder.
        advice = "there is no home folder, so nothing is kept; set ADAPTIVE_ARENA_HOME to a folder"
        warnings.warn(advice, InputWarning, stacklevel=1)
        root = _passing_folder()
    return root.joinpath(*parts)


def user_files(folder: str, pattern: str) -> list[Path]:
    """In order of name. A folder that cannot be read holds none."""
    try:
        return sorted(user_folder(folder).glob(pattern))
    except OSError:
        return []


def yaml_files(folder: Path) -> list[Path]:
    """In order of name, without hidden ones. A folder that cannot be read holds none."""
    try:
        return sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
        )
    except OSError:
        return []


def typed_path(text: str) -> Path:
    """With `~` expanded. As in a shell, the `~name` of nobody stays as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for such a name)


@cache
def _passing_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="adaptive-arena-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def kernel_cache() -> Path:
    """The folder for compiled code, named after the source that it was compiled from.

    numba notices a change to a kernel's own file but not to the files that it draws on.
    """
    folder = user_folder("compiled", kernel_digest(_PACKAGE.parent))
    if not _can_be_written(folder):
        # numba would fall back to a folder of its own choosing, which does go stale.
        with suppress(OSError):
            return _passing_folder() / "compiled"
    with suppress(OSError):
        os.utime(folder)
    with suppress(OSError):
        others = [p for p in user_files("compiled", "[0-9a-f]" * len(folder.name)) if p != folder]
        others.sort(key=lambda other: other.stat().st_mtime, reverse=True)
        for unused in others[MOST_CACHES - 1 :]:
            shutil.rmtree(unused, ignore_errors=True)
    return folder


def _can_be_written(folder: Path) -> bool:
    nearest = next((p for p in (folder, *folder.parents) if os.access(p, os.F_OK)), None)
    return nearest is not None and nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


def kernel_digest(root: Path) -> str:
    """Covers the files with kernels or records, and those from which they take constants."""
    sources = {
        ".".join(path.relative_to(root).with_suffix("").parts): path.read_bytes()
        for package in ("ai", "game")
        for path in (root / package).rglob("*.py")
    }
    covered = [name for name, text in sources.items() if _KERNEL_SIGNS.search(text)]
    for name in covered:  # It grows as it is walked.
        imported = {module.decode() for module in _IMPORT_OF_CONSTANT.findall(sources[name])}
        covered += imported.intersection(sources).difference(covered)
    return hashlib.sha256(b"".join(sources[name] for name in sorted(covered))).hexdigest()[:16]
