"""Reading a file that may be anything: missing, endless, or far too large."""

import stat
from pathlib import Path

from game.storage.errors import InputError


def is_present(path: Path) -> bool:
    """Whether there is a file. Anything else is refused, since a pipe would wait for ever."""
    try:
        kind = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return False
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None
    if not stat.S_ISREG(kind):
        found = "a folder" if stat.S_ISDIR(kind) else "a pipe or a device"
        raise InputError(f"{path}: is {found}, not a file")
    return True


def read_start(path: Path, length: int) -> bytes:
    if not is_present(path):
        raise InputError(f"{path}: cannot be read: No such file or directory")
    try:
        with path.open("rb") as file:
            return file.read(length)
    except OSError as error:
        raise _unreadable(path, error) from None


def read_end(path: Path, length: int) -> bytes:
    try:
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - length))
            return file.read(length)
    except OSError as error:
        raise _unreadable(path, error) from None


def read_whole(path: Path, most_bytes: int) -> bytes:
    content = read_start(path, most_bytes + 1)
    if len(content) > most_bytes:
        raise InputError(f"{path}: larger than the limit of {in_words(most_bytes)}")
    return content


def in_words(size: int) -> str:
    return f"{size:,} bytes" if size % 10**6 else f"{size // 10**6} MB"


def _unreadable(path: Path, error: Exception) -> InputError:
    return InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}")
