"""How plain functions become compiled ones.

A `jitable` function is ordinary Python until a kernel calls it. A `Kernel` compiles at its first
call, releases the GIL, and keeps its machine code on disk where it can.
"""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numba
from numba.extending import register_jitable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_compiling = threading.Lock()


def jitable(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    register_jitable(error_model="numpy", forceinline=True)(function)
    return function


def cache_in(folder: Path) -> None:
    """Keep the machine code of kernels not yet called in this folder."""
    numba.config.CACHE_DIR = str(folder)


class Kernel(Generic[Arguments, Result]):
    def __init__(self, function: Callable[Arguments, Result], allocates: bool = True) -> None:
        self.interpreted = function
        self._options = {"nogil": True, "error_model": "numpy", "_nrt": allocates}
        self._compiled: Any = None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if self._compiled is None:
            with _compiling:
                self._compiled = self._compiled or self._compile(args)
        return self._compiled(*args, **kwargs)

    def _compile(self, args: tuple[Any, ...]) -> Any:
        signature = tuple(numba.typeof(argument) for argument in args)
        try:
            cached = numba.njit(cache=True, **self._options)(self.interpreted)
            try:
                cached.compile(signature)
            except numba.core.errors.NumbaError:
                raise
            except Exception:  # A damaged cache fails in as many ways as unpickling does.
                cached.recompile()  # Empties the cache's index.
                cached.compile(signature)
        except (RuntimeError, OSError):  # Nowhere to write.
            return numba.njit(**self._options)(self.interpreted)
        return cached


def lean_kernel(function: Callable[Arguments, Result]) -> Kernel[Arguments, Result]:
    """A kernel that makes no new array, and so need not count the references to any."""
    return Kernel(function, allocates=False)
