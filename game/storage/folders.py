"""Where the game's own files are, and where the user's go."""

import atexit
import os
import shlex
import shutil
import subprocess
import tempfile
import uuid
import warnings
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from pathlib import Path

import platformdirs

from game.storage.errors import InputWarning

_PACKAGE = Path(__file__).resolve().parents[1]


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
        root = temporary_folder()
    return root.joinpath(*parts)


def export_path(kind: str, ending: str) -> Path:
    """For a file that the user saves from the window. Its name has the time between these two."""
    return user_folder("exports", f"{kind}-{datetime.now():%Y%m%d-%H%M%S}{ending}")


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
def temporary_folder() -> Path:
    """One that lasts only as long as the process."""
    # On Windows `mkdtemp` retries for hours where it is denied. `gettempdir` soon gives up.
    folder = Path(tempfile.gettempdir(), f"adaptive-arena-{uuid.uuid4().hex}")
    folder.mkdir(mode=0o700)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def kernel_cache() -> Path:
    """`ai.compiling` keeps it fresh and bounded, and does without it if it cannot be written."""
    return user_folder("compiled")


def command_line(words: Sequence[str]) -> str:
    """Quoted for this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
