"""Compiles the functions that kernels call, with less work than numba's `register_jitable`.

That optimises each function and makes machine code of it, and then does both again inside every
caller. It also starts afresh for a caller with other options. Here a function is translated once
for each set of argument types, and only the whole kernel is optimised.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin


class _LinkedOnly(JITCodeLibrary):
    """Code that runs only as part of a kernel."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def register(function: Callable[..., Any], **options: Any) -> None:
    """Let compiled code call the function. `options` are those of `numba.njit`."""
    header = inspect.signature(function)

    @cache
    def translated(kinds: tuple[Any, ...]) -> Any:
        flags = cpu_target.options.parse_as_flags(Flags(), options | {"nopython": True})
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        typing, target = cpu_target.typing_context, cpu_target.target_context
        library = _LinkedOnly(target.codegen(), function.__qualname__)
        return compile_extra(typing, target, function, kinds, None, flags, {}, library)

    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, kinds: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            given = header.bind(*kinds, **keywords).arguments
            in_order = tuple(
                types.unliteral(given[name]) if name in given else types.Omitted(parameter.default)
                for name, parameter in header.parameters.items()
            )
            return translated(in_order).signature.replace(pysig=header)

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = translated(signature.args)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, signature, arguments)
