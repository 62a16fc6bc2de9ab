"""How plain functions become compiled ones.

A `jitable` function is ordinary Python until a kernel calls it. A `Kernel` compiles at its first
call, releases the GIL, and keeps its machine code on disk where it can. numba is not imported
before that call, so everything else in `ai` works without it.
"""

import importlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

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
    _cache_folder = folder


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
                self._compiled = self._compiled or _compile(self.interpreted, args)
        return self._compiled(*args, **kwargs)


def _numba() -> Any:
    try:
        return importlib.import_module("numba")
    except (ImportError, OSError) as error:  # llvmlite raises OSError if its library will not load.
        raise CompilerMissingError(
            f"this needs numba, which cannot be imported ({error}). Try `pip install numba`",
            name="numba",
        ) from error


def _compile(function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    numba = _numba()
    while _unregistered:
        callee, inline = _unregistered.pop()
        numba.extending.register_jitable(error_model="numpy", forceinline=inline)(callee)
    if _cache_folder is not None:
        numba.config.CACHE_DIR = str(_cache_folder)
    options = {"nogil": True, "error_model": "numpy"}
    signature = tuple(numba.typeof(argument) for argument in args)
    try:
        cached = numba.njit(cache=True, **options)(function)
        try:
            cached.compile(signature)
        except numba.core.errors.NumbaError:
            raise
        except Exception:  # A damaged cache fails in as many ways as unpickling does.
            cached.recompile()  # Empties the cache's index.
            cached.compile(signature)
    except (RuntimeError, OSError):  # Nowhere to write.
        return numba.njit(**options)(function)
    return cached
