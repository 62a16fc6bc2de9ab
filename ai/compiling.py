"""How plain functions become compiled ones.

A `jitable` function is ordinary Python until a kernel calls it. A `Kernel` compiles at its first
call, releases the GIL, and keeps its machine code on disk where it can. numba is not imported
before that call, so everything else in `ai` works without it.
"""

import importlib
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Dividing by 0 raises nothing, which saves a test. Nothing calls a kernel through a C pointer.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}

_STARTED = time.time()
_compiling = threading.Lock()
_unregistered: list[tuple[Callable[..., Any], bool]] = []  # Each with whether to force inlining.
_cache_folder: Path | None = None


class CompilerMissingError(ImportError):
    """A kernel was called where numba cannot be imported."""


def jitable(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Let kernels call this function."""
    _unregistered.append((function, False))
    return function


def inlined(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A `jitable` that is copied into each caller: faster to run, and slower to compile."""
    _unregistered.append((function, True))
    return function


def cache_in(folder: Path) -> None:
    """Keep the machine code of kernels not yet called in this folder."""
    global _cache_folder
    _cache_folder = Path(folder)


def cache_folder() -> Path | None:
    return _cache_folder


def can_compile() -> bool:
    """Whether numba can be imported. Finding out imports it."""
    try:
        _numba()
    except CompilerMissingError:
        return False
    return True


class Kernel(Generic[Arguments, Result]):
    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.interpreted = function
        self._compiled: Any = None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if self._compiled is None:
            with _compiling:
                self._compiled = self._compiled or _compile(self.interpreted)
        return self._compiled(*args, **kwargs)


def _numba() -> Any:
    try:
        return importlib.import_module("numba")
    except (ImportError, OSError) as error:  # llvmlite raises OSError if its library will not load.
        raise CompilerMissingError(
            f"this needs numba, which cannot be imported ({error}). Try `pip install numba`",
            name="numba",
        ) from error


def _compile(function: Callable[..., Any]) -> Any:
    numba = _numba()
    if numba.config.DISABLE_JIT:
        return function
    from .callees import register  # These two import numba.
    from .code_cache import CodeCache, default_folders, source_digest

    while _unregistered:
        callee, inline = _unregistered.pop()
        register(callee, **_OPTIONS, forceinline=inline)
    dispatcher = numba.njit(**_OPTIONS, nogil=True)(function)
    folders = default_folders() if _cache_folder is None else [_cache_folder]
    if digest := source_digest(function, _STARTED):
        dispatcher._cache = CodeCache(folders, digest)
    return dispatcher
