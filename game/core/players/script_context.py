"""Gives a user's file its own import path, local modules, working folder and streams.

Two users' files in one process may each have a `helper.py` beside them, and each must get its own.
"""

import os
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import ClassVar, TextIO


class ScriptContext:
    """The context of one run of one file. The file's code is called only inside `with`."""

    # Its modules stay importable until another is entered, so that their objects can be pickled.
    _latest: ClassVar["ScriptContext | None"] = None
    # A stream that the file wraps around ours is kept, since collecting it would close ours.
    _streams: ClassVar[dict[int, TextIO]] = {}

    def __init__(self, folder: Path) -> None:
        # The folder comes last, so that a game.py or a random.py in it cannot hide ours.
        self._path = [*sys.path, str(folder)]
        self._modules: dict[str, ModuleType] = {}
        self._working_folder: str | None = None  # Set if the file's code has changed it.

    def __enter__(self) -> None:
        self._swap_in_modules()
        self._outside = sys.path, len(sys.modules), _working_folder()
        self._outside_streams = sys.stdout, sys.stderr
        sys.stdout = sys.stderr
        if self._working_folder:
            os.chdir(self._working_folder)
        sys.path = self._path

    def __exit__(self, *_: object) -> None:
        for stream in sys.stdout, sys.stderr:
            self._streams[id(stream)] = stream
        sys.stdout, sys.stderr = self._outside_streams
        path, module_count, working_folder = self._outside
        self._path, sys.path = sys.path, path
        if len(sys.modules) > module_count:
            self._note_local_modules(list(sys.modules)[module_count:])
        if working_folder and (theirs := _working_folder()) != working_folder:
            self._working_folder = theirs
            os.chdir(working_folder)

    def _swap_in_modules(self) -> None:
        if (latest := ScriptContext._latest) is not self:
            for name in latest._modules if latest else ():
                sys.modules.pop(name, None)
            sys.modules.update(self._modules)
            ScriptContext._latest = self

    def _note_local_modules(self, imported: list[str]) -> None:
        """Note the modules that came from a folder which only this file searches.

        Libraries stay shared.
        """
        folders = [str(folder) for folder in self._path if folder not in sys.path]
        for name in imported:
            package = name.partition(".")[0]
            loaded = getattr(sys.modules.get(package), "__spec__", None)
            found = PathFinder.find_spec(package, folders)
            if loaded and found and loaded.origin == found.origin:
                self._modules[name] = sys.modules[name]


def _working_folder() -> str | None:
    """The working folder, or None if it has been deleted."""
    try:
        return os.getcwd()  # noqa: PTH109 (this is on every call, and a Path is far slower)
    except OSError:
        return None
