"""Small operations that compile to a few instructions. Each is also an ordinary function."""

import sys
from typing import Any, Final

import numba
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from icetable.compiled.position import Layout, Packed, Position

NOTHING: Final = types.void
NUMBER: Final = types.int64
NUMBERS: Final = types.int64[::1]
BYTES: Final = types.uint8[::1]
HEADER: Final = Layout(Position)
SPREAD: Final = 32  # bits
CODE: Final = sys._getframe().f_code  # for the cache's key


def header(packed: Packed) -> Position:
    """The fields that every position has, to be read and not written."""
    return HEADER.unpack(packed)


def bit_count(bits: int) -> int:
    """How many bits are set in a number from 0 up."""
    return int(bits).bit_count()


def wrapping_product(a: int, b: int) -> int:
    """Only its lowest 63 bits count. An ordinary product that overflows is undefined."""
    return int(a) * int(b)


def clear(numbers: NDArray[Any]) -> None:
    """Fill a contiguous array with zeros."""
    numbers.fill(0)


def spread(numbers: NDArray[Any], start: int, bits: int) -> None:
    """Write the lowest SPREAD bits as so many numbers, all at once. It is unchecked."""
    numbers.flat[start : start + SPREAD] = [bits >> place & 1 for place in range(SPREAD)]


def pointer(context: Any, builder: Any, array_kind: Any, array: Any, kind: Any) -> Any:
    """An array's memory as another type. Numba passes a struct as a pointer to its bytes."""
    data = context.make_array(array_kind)(context, builder, array).data
    return builder.bitcast(data, context.get_value_type(kind))


def _lower_header(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return pointer(context, builder, signature.args[0], values[0], signature.return_type)


def _lower_clear(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    size = context.get_abi_sizeof(context.get_data_type(signature.args[0].dtype))
    cgutils.memset(builder, array.data, builder.mul(array.nitems, array.nitems.type(size)), 0)
    return context.get_dummy_value()


def _lower_spread(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    numbers, start, bits = values
    data = context.make_array(signature.args[0])(context, builder, numbers).data
    ir = cgutils.ir
    lowest = builder.trunc(bits, ir.IntType(SPREAD))
    flags = builder.bitcast(lowest, ir.VectorType(ir.IntType(1), SPREAD))
    run = ir.VectorType(context.get_data_type(signature.args[0].dtype), SPREAD)
    place = builder.bitcast(builder.gep(data, [start]), run.as_pointer())
    builder.store(builder.zext(flags, run), place, align=1)
    return context.get_dummy_value()


type_callable(header)(lambda _: lambda packed: numba.from_dtype(HEADER.dtype))
lower_builtin(header, types.Array)(_lower_header)
type_callable(clear)(lambda _: lambda numbers: NOTHING if numbers.layout == "C" else None)
lower_builtin(clear, types.Array)(_lower_clear)
type_callable(spread)(
    lambda _: (
        lambda numbers, start, bits: (
            NOTHING(numbers, NUMBER, NUMBER) if numbers.layout == "C" else None
        )
    )
)
lower_builtin(spread, types.Array, NUMBER, NUMBER)(_lower_spread)
type_callable(bit_count)(lambda _: lambda bits: NUMBER(NUMBER))
lower_builtin(bit_count, NUMBER)(lambda context, builder, _, values: builder.ctpop(values[0]))
type_callable(wrapping_product)(lambda _: lambda a, b: NUMBER(NUMBER, NUMBER))
lower_builtin(wrapping_product, NUMBER, NUMBER)(lambda _, builder, __, values: builder.mul(*values))
