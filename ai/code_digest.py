"""A digest of everything that decides a kernel's machine code.

numba compiles a kernel's callees, and the values of the globals that they read, into the kernel.
The digest follows those same references, so it changes when any of them does and at no other edit.
"""

import dis
import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = {"numpy", "numba", *sys.stdlib_module_names}  # Covered by their version numbers.
_PLAIN = (int, float, complex, str, bytes, slice, type(None), np.dtype)


def code_digest(function: Callable[..., Any]) -> str:
    return hashlib.sha256(repr(list(_describe(function, (), set()))).encode()).hexdigest()


def _describe(value: Any, attributes: tuple[str, ...], seen: set[Any]) -> Iterator[Any]:
    """`attributes` are the names that the code in hand might look up in a module."""
    value = getattr(value, "py_func", value) if callable(value) else value  # From numba.njit.
    parts: Iterable[Any] = ()
    if isinstance(value, Enum):
        parts = [value.name, type(value)]
    elif isinstance(value, EnumMeta):
        members: Any = value.__members__
        parts = [(name, member.value) for name, member in members.items()]
    elif isinstance(value, np.ndarray | np.generic):
        parts = [value.dtype, value.shape, value.tobytes()]
    elif isinstance(value, _PLAIN):
        yield repr(value)
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", ())
        parts = value
    elif isinstance(value, frozenset):
        parts = sorted(map(repr, value))
    elif isinstance(value, CodeType):
        parts = [value.co_code, value.co_names, value.co_varnames, value.co_consts]
    elif isinstance(value, ModuleType):
        yield value.__name__
        if not _is_library(value.__name__) and (value, attributes) not in seen:
            seen.add((value, attributes))
            parts = [vars(value).get(name) for name in attributes]
    else:
        module = getattr(value, "__module__", None) or ""
        yield module, getattr(value, "__name__", type(value).__name__)
        if isinstance(value, type) and hasattr(value, "_fields"):  # A class of named tuples.
            parts = [value._fields, tuple(getattr(value, "_field_defaults", {}).items())]
        elif isinstance(value, FunctionType) and not _is_library(module):
            yield value.__code__.co_code, vars(value).get("inlined")
            if value not in seen:
                seen.add(value)
                parts, attributes = _references(value)
    for part in parts:
        yield from _describe(part, attributes, seen)


def _references(function: FunctionType) -> tuple[list[Any], tuple[str, ...]]:
    """The values that a function's code depends on, and all the names that it mentions."""
    codes = [function.__code__]
    for code in codes:  # Grows to include nested functions and comprehensions.
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    steps = [step for code in codes for step in dis.get_instructions(code)]
    names = dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL")
    values = [
        function.__code__,
        function.__defaults__,
        tuple((function.__kwdefaults__ or {}).items()),
        *(cell.cell_contents for cell in function.__closure__ or ()),
        *(function.__globals__.get(name) for name in names),
    ]
    return values, tuple(name for code in codes for name in code.co_names)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
