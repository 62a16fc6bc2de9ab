"""Model files: versioned .npz archives named `<mode>-<fingerprint>.npz`, with no pickle."""

import io
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.lib.npyio import NpzFile

from game.storage.atomic import write_atomically
from game.storage.errors import InputError, refuse_newer
from game.storage.reading import in_words, is_present, read_whole

FORMAT_VERSION = 1
MOST_UNPACKED_BYTES = 200_000_000  # The file itself has the same limit.
MOST_HEADER_BYTES = 1_000_000
LARGEST_NUMBER = 10**15

_UNREADABLE = "it is cut short, has been altered, or is another kind of file"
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
    packed.seek(0)
    with np.load(packed, allow_pickle=False) as archive:
        if _unpacked_size(archive) > MOST_UNPACKED_BYTES:
            raise InputError(f"{path}: is not written, because {_too_large()}")
    write_atomically(path, packed.getvalue())
    return path


def require_replaceable(path: Path) -> None:
    """A damaged model may be built again, but one from a newer version is left alone."""
    version = None
    if is_present(path):
        with suppress(InputError, KeyError, ValueError), _open(path) as archive:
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
            with _unpacking():
                arrays = {name: np.asarray(array) for name, array in archive.items()}
        return unpack(arrays)
    except (KeyError, ValueError) as error:
        reason = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(f"{path}: the model is damaged ({reason[:200]}). {advice}") from None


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


@contextmanager
def _unpacking() -> Iterator[None]:
    """Damage shows as any of a dozen errors from numpy, zipfile and zlib, in their own words."""
    try:
        yield
    except Exception:
        raise ValueError(_UNREADABLE) from None


def _open(path: Path) -> NpzFile:
    content = read_whole(path, MOST_UNPACKED_BYTES)
    with _unpacking():
        archive = np.load(io.BytesIO(content), allow_pickle=False)
    if not isinstance(archive, NpzFile):
        raise ValueError(_UNREADABLE)
    return archive


def _header(archive: Any) -> dict[str, Any]:
    """It is read before the rest, which a newer version may have made larger."""
    if "header" not in archive.files:
        raise KeyError("header")
    with _unpacking():
        if archive.zip.getinfo("header.npy").file_size <= MOST_HEADER_BYTES:
            return dict(json.loads(str(archive["header"])))
    raise ValueError(f"its header is past the limit of {in_words(MOST_HEADER_BYTES)}")


def _unpacked_size(archive: Any) -> int:
    return sum(entry.file_size for entry in archive.zip.infolist())


def _too_large() -> str:
    return f"it unpacks to more than the limit of {in_words(MOST_UNPACKED_BYTES)}"
