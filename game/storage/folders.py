"""Where the game's own files are, and where the user's go."""

import hashlib
import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(*parts: str) -> Path:
    """A path under assets/ or data/: beside the package in a checkout, inside it in a wheel."""
    bundled = _PACKAGE / "bundled"
    return (bundled if bundled.is_dir() else _PACKAGE.parent).joinpath(*parts)


def user_folder(*parts: str) -> Path:
    home = os.environ.get("ADAPTIVE_ARENA_HOME")
    root = Path(home).expanduser() if home else platformdirs.user_data_path("adaptive-arena", False)
    return root.joinpath(*parts)


def kernel_cache() -> Path:
    """The folder for compiled code, named after the source that it was compiled from.

    numba notices a change to a kernel's own file but not to the files that it calls into.
    """
    digest = hashlib.sha256()
    for package in (_PACKAGE.parent / "ai", _PACKAGE):
        for path in sorted(package.rglob("*.py")):
            source = path.read_bytes()
            if b"ai.compiling" in source or b"struct(" in source:
                digest.update(source)
    return user_folder("compiled", digest.hexdigest()[:16])
