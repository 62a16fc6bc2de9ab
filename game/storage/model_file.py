"""Model files: versioned .npz archives named `<mode>-<fingerprint>.npz`, with no pickle."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from game.storage.atomic import write_atomically
from game.storage.errors import InputError

FORMAT_VERSION = 1
MOST_UNPACKED_BYTES = 200_000_000

Arrays = Mapping[str, Any]
Model = TypeVar("Model")


def file_name(mode: str, fingerprint: str) -> str:
    return f"{mode}-{fingerprint}.npz"


def write_model(folder: Path, mode: str, fingerprint: str, arrays: Arrays, about: Arrays) -> Path:
    header = {"version": FORMAT_VERSION, "mode": mode, "fingerprint": fingerprint, **about}
    packed = io.BytesIO()
    np.savez_compressed(packed, header=np.array(json.dumps(header)), **arrays)
    path = folder / file_name(mode, fingerprint)
    write_atomically(path, packed.getvalue())
    return path


def read_model(path: Path, mode: str, fingerprint: str, unpack: Callable[[Arrays], Model]) -> Model:
    """`unpack` checks the arrays, and raises ValueError or KeyError if they are wrong."""
    try:
        arrays = _read_arrays(path)
        header = json.loads(str(arrays["header"]))
        version, made_for = int(header["version"]), (header["mode"], header["fingerprint"])
    except Exception as error:  # A damaged archive fails in zipfile, zlib, numpy or json.
        raise _damaged(path, mode, error) from None
    if version > FORMAT_VERSION:
        raise InputError(f"{path}: model format {version} is from a newer Adaptive Arena")
    if made_for != (mode, fingerprint):
        raise _damaged(path, mode, "it was built for another scenario")
    try:
        return unpack(arrays)
    except (KeyError, ValueError) as error:
        raise _damaged(path, mode, error) from None


def checked(arrays: Arrays, name: str, kind: str, shape: tuple[int | None, ...]) -> Any:
    """A finite, non-empty array of a numpy kind ("f", "i" or "b"); None matches any length."""
    array = arrays[name]
    fits = array.ndim == len(shape) and all(
        wanted in (None, actual) for wanted, actual in zip(shape, array.shape, strict=True)
    )
    if not (fits and array.size and array.dtype.kind == kind and np.isfinite(array).all()):
        raise ValueError(f"the array {name!r} has the wrong shape or values")
    return array


def _read_arrays(path: Path) -> Arrays:
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than {MOST_UNPACKED_BYTES:,} bytes")
    with np.load(path, allow_pickle=False) as stored:
        return {name: stored[name] for name in stored.files}


def _damaged(path: Path, mode: str, cause: object) -> InputError:
    return InputError(
        f"{path}: the model is damaged ({cause}). Delete it, or replace it with "
        f"`build_model {mode} --out {path.parent}`."
    )
