"""Model files: versioned .npz archives named `<mode>-<fingerprint>.npz`, with no pickle."""

import io
import json
import math
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from game.storage.atomic import write_atomically
from game.storage.errors import InputError, refuse_newer
from game.storage.json_text import LARGEST_NUMBER
from game.storage.reading import in_words, is_present, read_whole

FORMAT_VERSION = 1
MOST_UNPACKED_BYTES = 200_000_000
MOST_ARRAYS = 1000
MOST_HEADER_BYTES = 1_000_000

_ENTRY_MARK = b"PK\x01\x02"  # Each entry of a zip file's table of contents starts so.
_WIDE = {"f": np.float64, "i": np.int64, "b": np.bool_}

Arrays = Mapping[str, Any]
Model = TypeVar("Model")


def file_name(mode: str, fingerprint: str) -> str:
    return f"{mode}-{fingerprint}.npz"


def write_model(folder: Path, mode: str, fingerprint: str, arrays: Arrays, about: Arrays) -> Path:
    header = {"version": FORMAT_VERSION, "mode": mode, "fingerprint": fingerprint, **about}
    path = folder / file_name(mode, fingerprint)
    require_replaceable(path)
    packed = io.BytesIO()
    np.savez_compressed(packed, header=np.array(json.dumps(header)), **arrays)
    with zipfile.ZipFile(packed) as archive:
        if _unpacked_size(archive) > MOST_UNPACKED_BYTES:
            raise InputError(f"{path}: is not written, because {_too_large()}")
    write_atomically(path, packed.getvalue())
    return path


def require_replaceable(path: Path) -> None:
    """A damaged model may be built again, but one from a newer version is left alone."""
    version = None
    if is_present(path):
        with suppress(Exception), _open(path) as archive:
            version = _header(archive)["version"]
    refuse_newer(path, "model", version, FORMAT_VERSION)


def read_model(
    path: Path, mode: str, fingerprint: str, unpack: Callable[[Arrays], Model], advice: str
) -> Model:
    """`unpack` checks the arrays, and raises ValueError or KeyError if they are wrong.

    `advice` tells the user what to do about a damaged file.
    """
    try:
        with _open(path) as archive:
            header = _header(archive)
            refuse_newer(path, "model", header["version"], FORMAT_VERSION)
            if (header["mode"], header["fingerprint"]) != (mode, fingerprint):
                raise ValueError("it was built for another scenario")
            if _unpacked_size(archive) > MOST_UNPACKED_BYTES:
                raise ValueError(_too_large())
            arrays = {
                name.removesuffix(".npy"): _array(archive, name) for name in archive.namelist()
            }
    except InputError:
        raise
    except Exception as error:  # A damaged archive fails in zipfile, zlib, numpy or json.
        raise _damaged(path, error, advice) from None
    try:
        return unpack(arrays)
    except (KeyError, ValueError) as error:
        raise _damaged(path, error, advice) from None


def checked(arrays: Arrays, name: str, kind: str, shape: tuple[int | None, ...]) -> Any:
    """A finite, non-empty array of a numpy kind ("f", "i" or "b"); None matches any length."""
    array = arrays[name]
    fits = array.ndim == len(shape) and all(
        wanted in (None, actual) for wanted, actual in zip(shape, array.shape, strict=True)
    )
    if not (fits and array.size and array.dtype.kind == kind):
        raise ValueError(f"the array {name!r} has the wrong shape or type")
    if not -LARGEST_NUMBER <= float(array.min()) <= float(array.max()) <= LARGEST_NUMBER:
        raise ValueError(f"the array {name!r} holds a number that is out of range")
    return array.astype(_WIDE.get(kind, array.dtype), copy=False)


def _open(path: Path) -> zipfile.ZipFile:
    """zipfile makes an object of every entry, so they are counted first."""
    if read_whole(path, MOST_UNPACKED_BYTES).count(_ENTRY_MARK) > MOST_ARRAYS:
        raise ValueError(f"it is past the limit of {MOST_ARRAYS:,} arrays")
    return zipfile.ZipFile(path)


def _header(archive: zipfile.ZipFile) -> Any:
    if "header.npy" not in archive.namelist():
        raise KeyError("header")
    if archive.getinfo("header.npy").file_size > MOST_HEADER_BYTES:
        raise ValueError(f"its header is past the limit of {in_words(MOST_HEADER_BYTES)}")
    return json.loads(str(_array(archive, "header.npy")))


def _array(archive: zipfile.ZipFile, name: str) -> Any:
    """The zip entry and the array's own header each claim a size. Neither is trusted alone."""
    entry = archive.getinfo(name)
    # zipfile unpacks the other methods without a bound, as numpy reads its later formats' headers.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name!r} is packed in an unknown way")
    with archive.open(entry) as member:
        if np.lib.format.read_magic(member) != (1, 0):
            raise ValueError(f"{name!r} is not a plain array")
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        size = math.prod(shape) * dtype.itemsize
        if not dtype.itemsize or member.tell() + size != entry.file_size:
            raise ValueError(f"{name!r} is not of the size that it claims")
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


def _too_large() -> str:
    return f"it unpacks to more than the limit of {in_words(MOST_UNPACKED_BYTES)}"


def _damaged(path: Path, cause: Exception, advice: str) -> InputError:
    reason = (
        f"it has no {cause}" if isinstance(cause, KeyError) else str(cause) or "it is cut short"
    )
    return InputError(f"{path}: the model is damaged ({reason[:200]}). {advice}")
