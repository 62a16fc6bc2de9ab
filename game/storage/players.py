"""Players' saves: a JSON file each, with a folder beside it for what the agents remember.

A file's name is derived from the player's, never taken from it, so any text is a safe name.
"""

import errno
import hashlib
import json
import re
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

from game.storage.atomic import unwritable, write_atomically
from game.storage.damaged import set_aside
from game.storage.errors import InputError
from game.storage.folders import user_files, user_folder
from game.storage.json_text import explain, read_json
from game.storage.model_file import require_replaceable
from game.storage.reading import in_words, is_present
from game.storage.save_format import FORMAT_VERSION, LONGEST_NAME, History, MemoryEntry, Save
from game.storage.save_migration import upgraded

MOST_BYTES = 20_000_000  # Of a save, and of each memory.
_DIGITS = 10  # Of the hash in a save's file name.
_LOCK_TIMEOUT = 30  # Seconds to wait for another game's save.
_NO_FLOCK = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)

Notify = Callable[[str], None]
Content = TypeVar("Content")


def clean_name(given: str) -> str:
    # Bytes that the console's encoding lacks arrive as surrogates. They still tell names apart.
    typed = given.encode(errors="surrogateescape").decode(errors="backslashreplace")
    name = unicodedata.normalize("NFC", typed).strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"a player's name must have 1 to {LONGEST_NAME} characters")
    return name


def save_path(name: str) -> Path:
    """Names that differ only in case are one player. All else of theirs has the same stem."""
    key = clean_name(name).casefold()
    readable = re.sub(r"[^a-z0-9]+", "-", key).strip("-")[:20] or "player"
    digest = hashlib.sha256(key.encode()).hexdigest()[:_DIGITS]
    return user_folder("players", f"{readable}-{digest}.json")


def load_player(name: str, notify: Notify) -> Save:
    path, name = save_path(name), clean_name(name)
    save = _load(path, notify) or Save(name=name)
    if not _belongs_at(path, save):  # Someone has copied it here, or edited the name.
        save.name = name
    return save


def all_players(notify: Notify) -> list[Save]:
    """Files with other names than a save's are left alone."""
    saves = []
    for path in user_files("players", f"*-{'[0-9a-f]' * _DIGITS}.json"):
        try:
            save = _load(path, notify)
        except InputError as error:  # One unreadable save must not hide the others.
            notify(str(error))
            continue
        if save and _belongs_at(path, save):
            saves.append(save)
        elif save:
            notify(f"{path}: is not listed, because it is not the file of {save.name!r}")
    return sorted(saves, key=lambda save: save.name.casefold())


@contextmanager
def updating(name: str, notify: Notify) -> Iterator[Save]:
    """The save as it is now, written back afterwards. A lock keeps two games from losing either.

    The save itself is written last, so it never lists a memory that is not there.
    """
    with saves_locked():
        save = load_player(name, notify)
        yield save
        for file, memory in save.unwritten.items():
            _write(_memory_folder(name) / file, {"version": FORMAT_VERSION} | memory)
        _write(save_path(name), save.model_dump(mode="json", exclude_none=True))


def write_memory(save: Save, mode: str, entry: MemoryEntry, memory: dict[str, Any]) -> None:
    """Make this the newest memory in a save that is being updated."""
    history = save.modes[mode]
    history.memories = [*(other for other in history.memories if other.key != entry.key), entry]
    save.unwritten[entry.file_name(mode)] = memory


def read_memory(
    save: Save, mode: str, entry: MemoryEntry, parse: Callable[[Any], Content], notify: Notify
) -> Content | None:
    """None if it is gone, or if `parse` raises ValueError. Then only this memory is set aside."""
    if (file := entry.file_name(mode)) in save.unwritten:
        with suppress(ValueError):
            return parse(save.unwritten[file])
        with updating(save.name, notify):  # Which gives it a file, to be set aside.
            pass
    loss = f"{entry.agent} forgets {save.name} in {entry.scenario}"
    return _read_or_set_aside(_memory_folder(save.name) / file, parse, loss, notify)


def forget_player(name: str) -> bool:
    """Delete all that is kept of a player but their replays. Returns whether there was any."""
    path = save_path(name)
    if not (found := user_files("players", f"{path.stem}.*")):
        return False
    with saves_locked():
        # A file from a newer version is not ours to delete.
        with suppress(ValueError):
            _read(path, dict)
        for counters in user_files("players", f"{path.stem}.*/*.npz"):
            require_replaceable(counters)
        for each in found:
            if each.is_dir() and not each.is_symlink():
                shutil.rmtree(each)
            else:
                each.unlink(missing_ok=True)
    return True


def forget_mode(name: str, mode: str, notify: Notify, counters: Path | None) -> None:
    """Delete what is known of a player in one mode, and any folder of `counters` to them."""
    with saves_locked():
        with updating(name, notify) as save:
            history = save.modes.get(mode, History())
            files = [_memory_folder(name) / entry.file_name(mode) for entry in history.memories]
            for file in files:
                save.unwritten.pop(file.name, None)
                with suppress(ValueError):
                    _read(file, dict)  # A file from a newer version is not ours to delete.
            for file in counters.glob("*.npz") if counters else ():
                require_replaceable(file)
                files.append(file)
            history.fights, history.memories, history.counts = [], [], {}
        for file in files:
            file.unlink(missing_ok=True)


def _memory_folder(name: str) -> Path:
    return save_path(name).with_suffix(".memories")


def _load(path: Path, notify: Notify) -> Save | None:
    return _read_or_set_aside(path, _as_save, "the player starts afresh", notify)


def _as_save(tree: dict[str, Any]) -> Save:
    if tree.get("version") == FORMAT_VERSION:
        return Save.model_validate(tree | {"unwritten": {}})
    return upgraded(tree)


def _read(path: Path, parse: Callable[[Any], Content]) -> Content | None:
    return parse(read_json(path, "save", FORMAT_VERSION, MOST_BYTES)) if is_present(path) else None


def _read_or_set_aside(
    path: Path, parse: Callable[[Any], Content], loss: str, notify: Notify
) -> Content | None:
    read = partial(_read, path, parse)
    with suppress(ValueError):
        return read()
    with saves_locked():
        try:
            return read()  # Another game may have replaced it meanwhile.
        except ValueError as damage:
            notify(f"{path} is damaged ({explain(damage)}), so {loss}. {set_aside(path)}")
            return None


def _write(path: Path, tree: dict[str, Any]) -> None:
    content = json.dumps(tree, ensure_ascii=False).encode(errors="backslashreplace")
    if len(content) > MOST_BYTES:
        raise InputError(f"{path}: is left as it was: the limit is {in_words(MOST_BYTES)}")
    write_atomically(path, content + b"\n")


@cache
def _lock_on(folder: Path) -> BaseFileLock:
    """One for each folder, since only then can its holder take it again."""
    lock = FileLock(folder / ".lock", timeout=_LOCK_TIMEOUT)
    try:
        with suppress(Timeout), lock.acquire(timeout=0):
            pass
    except OSError as error:
        if error.errno not in _NO_FLOCK:
            raise
        # filelock does this itself for ENOSYS, but not for what network drives answer.
        return SoftFileLock(folder / ".soft-lock", timeout=_LOCK_TIMEOUT)
    return lock


@contextmanager
def saves_locked() -> Iterator[None]:
    """No other game reads and then writes a player's files meanwhile."""
    folder = user_folder("players")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _lock_on(folder):
            yield
    except Timeout:
        raise InputError(
            f"{folder}: another game has held it for {_LOCK_TIMEOUT} seconds"
        ) from None
    except OSError as error:
        raise unwritable(folder, error) from None


def _belongs_at(path: Path, save: Save) -> bool:
    try:
        return save_path(save.name) == path
    except InputError:
        return False
