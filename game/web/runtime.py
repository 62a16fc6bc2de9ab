"""Pyodide, the Python that runs in a browser: the pinned release, and a site's own copy of one."""

import warnings
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from game.storage.errors import InputError, InputWarning
from game.storage.json_text import explain
from game.storage.reading import is_present, read_whole
from game.storage.yaml_text import normal_name

VERSION = "314.0.8"
OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
PACKAGES = ("pygame-ce", "numpy", "pydantic", "pyyaml")  # The page loads these at its start,
OPTIONAL_PACKAGES = ("pillow",)  # and these when they are needed, if the runtime has them.
MOST_BYTES = 100_000_000  # Of each file.

_LOCK = "pyodide-lock.json"
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK)
_ADVICE = f"--runtime takes the folder of Pyodide {VERSION}'s full distribution"


class _Package(BaseModel):
    file_name: Annotated[str, Field(pattern=r"^\w[\w.+-]*$")]  # A plain name, with no folder.
    depends: list[str]


class _Lock(BaseModel):
    packages: dict[str, _Package]


def runtime_files(folder: Path) -> dict[str, bytes]:
    """By name, the part of a distribution that the game needs. A whole one is far larger."""
    files = {name: _read(folder / name) for name in _CORE}
    try:
        listed = _Lock.model_validate_json(files[_LOCK]).packages
    except ValueError as damage:
        raise InputError(f"{folder / _LOCK}: is damaged ({explain(damage)})") from None
    packages = {normal_name(name): package for name, package in listed.items()}
    wanted = [*PACKAGES, *(name for name in OPTIONAL_PACKAGES if name in listed)]
    while wanted:
        if not (package := packages.get(normal_name(name := wanted.pop()))):
            raise InputError(f"{folder / _LOCK}: does not list {name}; {_ADVICE}")
        if package.file_name not in files:
            files[package.file_name] = _read(folder / package.file_name)
            wanted += package.depends
    if f'"{VERSION}"'.encode() not in files["pyodide.mjs"]:
        warning = f"{folder}: is not Pyodide {VERSION}, the release that the page was made for"
        warnings.warn(warning, InputWarning, stacklevel=1)
    return files


def _read(path: Path) -> bytes:
    if not is_present(path):
        raise InputError(f"{path}: no such file; {_ADVICE}")
    return read_whole(path, MOST_BYTES)
