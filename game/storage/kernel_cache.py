"""Where compiled code is kept, so that it is never stale."""

import hashlib
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from game.storage.folders import passing_folder, user_files, user_folder

MOST_CACHES = 3  # So that a few installs can share the user's folder.

_SOURCES = Path(__file__).resolve().parents[2]
_KERNEL_SIGNS = re.compile(rb"ai\.compiling|struct\(")
_IMPORT_OF_CONSTANT = re.compile(
    rb"^from ([\w.]+) import (?:\([^)]*|.*)\b[A-Z_]{2,}\b", re.MULTILINE
)


def kernel_cache() -> Path:
    """The folder for compiled code, named after the source that it was compiled from.

    numba notices a change to a kernel's own file but not to the files that it draws on.
    """
    folder = user_folder("compiled", kernel_digest(_SOURCES))
    if not _can_be_written(folder):
        # numba would fall back to a folder of its own choosing, which does go stale.
        with suppress(OSError):
            return passing_folder() / "compiled"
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
