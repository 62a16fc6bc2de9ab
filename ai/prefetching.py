"""Asks the processor for memory ahead of its use, so that a loop's waits for it overlap."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

_LINE_BYTES = 64


def prefetch(array: Any, row: int, length: int = 1) -> None:
    """Fetch `length` bytes from the start of `array[row]`.

    It is only a hint: it changes no result, is safe outside the array, and in plain Python does
    nothing at all.
    """


@overload(prefetch, jit_options={"forceinline": True})
def _compiled_prefetch(array, row, length=1):  # type: ignore[no-untyped-def]
    def fetch_lines(array, row, length=1):  # type: ignore[no-untyped-def]
        for offset in range(0, length, _LINE_BYTES):
            _fetch_line(array, row * array.strides[0] + offset)

    return fetch_lines


@intrinsic
def _fetch_line(_: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(array)(context, builder, arguments[0]).data
        address = cgutils.pointer_add(builder, start, arguments[1], cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        # For reading, into every level of cache, and as data.
        builder.call(hint, [address, *map(cgutils.int32_t, (0, 3, 1))])

    return types.void(array, types.intp), generate
