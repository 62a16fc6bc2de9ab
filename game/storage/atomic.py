"""Writing a file so that a crash or a full disk leaves the previous one whole."""

import os
import time
import uuid
from pathlib import Path

from game.storage.errors import InputError

_REPLACE_TRIES = 10


def write_atomically(path: Path, content: bytes) -> None:
    aside = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with aside.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _replace(aside, path)
        finally:
            aside.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from error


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
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise InputError(f"{folder}: cannot be written to")
