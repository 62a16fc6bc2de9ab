"""Machine code on disk, in place of numba's own cache.

numba's cache misses an edit outside the kernel's own file, and runs a damaged file unchecked. Here
a file is named after all that its code depends on, and starts with a checksum.
"""

import hashlib
import os
import pickle
import re
import sys
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.misc.appdirs import AppDirs

MOST_FILES = 150  # In the cache. The least recently used are deleted first.

_IMPORT = re.compile(rb"^from (\S+) import", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def default_folders() -> list[Path]:
    """NUMBA_CACHE_DIR if set; otherwise beside the source or, failing that, in the user's cache."""
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR)]
    users = AppDirs(appname="numba", appauthor=False).user_cache_dir
    return [Path(__file__).parent / "__pycache__", Path(users)]


def source_digest(function: Callable[..., Any], imported_at: float) -> str | None:
    """A digest of a kernel's module, and of all that it imports from its package or from `ai`.

    Returns None if some source is missing, or may have been edited since it was imported.
    """
    own = function.__module__
    packages, digest = {own.partition(".")[0], __name__.partition(".")[0]}, hashlib.sha256()
    digest.update(f"{own} {function.__qualname__} {function.__code__.co_firstlineno}".encode())
    names = [own]
    for name in names:  # It grows, as their imports are found.
        module = vars(sys.modules[name])
        path = Path(module.get("__file__") or "")
        if not path.is_file() or imported_at < path.stat().st_mtime <= time.time():
            return None
        digest.update(source := path.read_bytes())
        found = [resolve_name(m.decode(), module["__package__"]) for m in _IMPORT.findall(source)]
        if path.stem != "__init__":  # A package holds whichever of its modules have been imported.
            found += [each.__name__ for each in module.values() if isinstance(each, ModuleType)]
        names += [n for n in dict.fromkeys(found) if n.split(".")[0] in packages and n not in names]
    return digest.hexdigest()


class CodeCache(NullCache):
    """One kernel's files. A numba dispatcher calls the two public methods."""

    def __init__(self, folders: Sequence[Path], digest: str) -> None:
        self._folders, self._digest = folders, digest

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        name = self._file_name(signature, context.codegen())
        for folder in self._folders:
            with suppress(OSError):
                stored = (folder / name).read_bytes()
                checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == _checksum(name, code):
                    with suppress(OSError):
                        os.utime(folder / name)
                    # The file may name a class that has since moved.
                    with suppress(ImportError, AttributeError):
                        return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # It holds addresses within this process.
            return
        name, code = self._file_name(signature, compiled.codegen), dumps(compiled._reduce())
        for folder in self._folders:
            with suppress(OSError):
                _write(folder / name, _checksum(name, code) + code)
                _delete_oldest(folder)
                return

    def _file_name(self, signature: Any, codegen: Any) -> str:
        versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
        machine = codegen.magic_tuple(), numba.config.BOUNDSCHECK
        key = repr((self._digest, [_type_name(kind) for kind in signature], versions, machine))
        return f"kernel-{hashlib.sha256(key.encode()).hexdigest()[:32]}.nbc"


def _type_name(kind: Any) -> Any:
    """numba's own name for a named tuple leaves out its fields, and for an enum its values."""
    members = getattr(getattr(kind, "instance_class", None), "__members__", {})
    parts = [_type_name(part) for part in getattr(kind, "types", ())]
    return str(kind), list(getattr(kind, "fields", ())), repr(dict(members)), parts


def _checksum(name: str, code: bytes) -> bytes:
    return hashlib.sha256(name.encode() + code).digest()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"kernel-{uuid.uuid4().hex}.nbc")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _delete_oldest(folder: Path) -> None:
    with suppress(OSError):  # Another process may be doing the same.
        files = sorted(folder.glob("kernel-*.nbc"), key=lambda path: path.stat().st_mtime)
        for path in files[:-MOST_FILES]:
            path.unlink()
