"""Writing a file so that a crash or a full disk leaves the previous one whole."""

import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

from game.storage.errors import InputError
from game.storage.reading import is_present, read_start

_REPLACE_TRIES = 10
_TEMPORARY = ".adaptive-arena-{}.tmp"
_ABANDONED_AFTER = 60  # Seconds. A write that is still going has touched its file since.


def write_atomically(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # A link stays a link.
    temporary = _temporary_in(target.parent)
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: cannot be written: it is a folder, a pipe or a device")
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(target.parent)
        try:
            with temporary.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error


def unwritable(path: Path, error: OSError) -> InputError:
    in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
    cause = "a file is in the place of a folder" if in_the_way else error.strerror or error
    return InputError(f"{path}: cannot be written: {cause}")


def _temporary_in(folder: Path) -> Path:
    """A new name. On Windows, `tempfile` retries for hours in a folder that denies writing."""
    return folder / _TEMPORARY.format(uuid.uuid4().hex)


def _remove_abandoned(folder: Path) -> None:
    """Remove what killed writers have left."""
    for temporary in folder.glob(_TEMPORARY.format("*")):
        with suppress(OSError):
            if time.time() - temporary.stat().st_mtime > _ABANDONED_AFTER:
                temporary.unlink()


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while a reader or a virus scanner holds the target, so try again briefly."""
    for tries_left in reversed(range(_REPLACE_TRIES)):
        try:
            source.replace(target)
        except PermissionError:
            if not tries_left:
                raise
            time.sleep(0.05)
        else:
            return


def require_writable(folder: Path) -> None:
    """Call this before long work, rather than find out after it."""
    trial = _temporary_in(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        trial.write_bytes(b"room?")
    except OSError as error:
        raise unwritable(folder, error) from None
    finally:
        with suppress(OSError):
            trial.unlink()


def require_same_kind(path: Path, opening: bytes, kind: str) -> None:
    """An output may replace only an empty file, or one that starts with its own `opening`."""
    if is_present(path) and read_start(path, len(opening)) not in (b"", opening):
        raise InputError(f"{path}: is not replaced, because it is not a {kind}; use another name")


def require_free_for_picture(path: Path) -> None:
    require_same_kind(path, b"\x89PNG", "PNG picture")
