"""Small operations that compile to a few instructions. Each is also an ordinary function."""

import sys
from collections.abc import Sequence
from typing import Any, Final, TypeVar

import numba
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from icetable.compiled.position import Layout, Packed, Position

T = TypeVar("T")

NOTHING: Final = types.void
NUMBER: Final = types.int64
FLOAT: Final = types.float64
FINITE: Final = ("nnan", "ninf", "nsz")  # LLVM's flags, under which x × 0 is 0
NUMBERS: Final = types.int64[::1]
BYTES: Final = types.uint8[::1]
HEADER: Final = Layout(Position)
SPREAD: Final = 32  # bits
RUN: Final = 8  # numbers
WIDE_BLOCK, NARROW_BLOCK = 64, 16  # sums that are kept in registers together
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


def multiply_add(a: float, b: float, c: float) -> float:
    """a × b + c. Compiled, it is rounded only once."""
    return a * b + c


def unsigned(index: int) -> int:
    """To be used as an index alone. It spares the test for one that counts from the end."""
    return index


def stretch(items: list[T], index: int, length: int) -> list[T]:
    """One of the equal stretches of a contiguous array. Unlike a slice, it is unchecked."""
    return items[index * length : (index + 1) * length]


def clear(numbers: NDArray[Any]) -> None:
    """Fill a contiguous array with zeros."""
    numbers.fill(0)


def spread(numbers: NDArray[Any], start: int, bits: int) -> None:
    """Write the lowest SPREAD bits as so many numbers, all at once. It is unchecked."""
    numbers.flat[start : start + SPREAD] = [bits >> place & 1 for place in range(SPREAD)]


def copy_run(goal: NDArray[Any], source: Sequence[int], start: int) -> None:
    """Copy RUN numbers at once, to a narrower type too. It is unchecked."""
    goal[start : start + RUN] = source[start : start + RUN]


def compare_run(goal: NDArray[Any], source: Sequence[int], start: int, value: int) -> None:
    """Like `copy_run`, but it writes 1 where the source has the value, and 0 elsewhere."""
    goal[start : start + RUN] = [number == value for number in source[start : start + RUN]]


def add_rows(
    sums: NDArray[Any], rows: NDArray[Any], picks: NDArray[Any], factors: NDArray[Any]
) -> None:
    """Fill `sums` with the picked rows, each times its factor, added in order. It is unchecked.

    The rows lie end to end. They are as long as `sums`, which is a multiple of NARROW_BLOCK.
    """
    sums.fill(0)
    for pick, factor in zip(picks, factors, strict=False):
        sums += factor * rows[pick * len(sums) : (pick + 1) * len(sums)]


def pointer(context: Any, builder: Any, array_kind: Any, array: Any, kind: Any) -> Any:
    """An array's memory as another type. Numba passes a struct as a pointer to its bytes."""
    data = context.make_array(array_kind)(context, builder, array).data
    return builder.bitcast(data, context.get_value_type(kind))


def _lower_header(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return pointer(context, builder, signature.args[0], values[0], signature.return_type)


def _lower_stretch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    items, index, length = values
    array = context.make_array(signature.args[0])(context, builder, items)
    array.data = builder.gep(array.data, [builder.mul(index, length)])
    array.nitems, array.shape = length, cgutils.pack_array(builder, [length])
    return array._getvalue()


def _lower_multiply_add(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = cgutils.ir.FunctionType(values[0].type, [values[0].type] * 3)
    fused = cgutils.get_or_insert_function(builder.module, kind, "llvm.fma.f64")
    return builder.call(fused, values, fastmath=FINITE)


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


def _lower_run(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    ir, places = cgutils.ir, []
    for kind, array in zip(signature.args[:2], values, strict=False):
        data = context.make_array(kind)(context, builder, array).data
        run = ir.VectorType(context.get_data_type(kind.dtype), RUN)
        places.append(builder.bitcast(builder.gep(data, [values[2]]), run.as_pointer()))
    numbers, goal = builder.load(places[1], align=1), places[0].type.pointee
    if values[3:]:
        wanted = builder.trunc(values[3], numbers.type.element)
        first = builder.insert_element(numbers, wanted, cgutils.int32_t(0))
        same = builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, RUN)(None))
        numbers = builder.zext(builder.icmp_signed("==", numbers, same), goal)
    builder.store(builder.trunc(numbers, goal), places[0], align=1)
    return context.get_dummy_value()


def _lower_add_rows(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    ir, word = cgutils.ir, cgutils.intp_t
    sums, rows, picks, factors = (
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args, values, strict=True)
    )
    wide_end = builder.and_(sums.nitems, word(-WIDE_BLOCK))
    for size, start, end in (WIDE_BLOCK, word(0), wide_end), (NARROW_BLOCK, wide_end, sums.nitems):
        block = ir.VectorType(ir.FloatType(), size)
        total = cgutils.alloca_once(builder, block)
        with cgutils.for_range_slice(builder, start, end, word(size)) as (column, _):
            builder.store(block(None), total)
            with cgutils.for_range(builder, picks.nitems) as loop:
                pick, factor = (
                    builder.load(builder.gep(each.data, [loop.index])) for each in (picks, factors)
                )
                offset = builder.add(builder.mul(pick, sums.nitems), column)
                row = builder.bitcast(builder.gep(rows.data, [offset]), block.as_pointer())
                first = builder.insert_element(block(None), factor, cgutils.int32_t(0))
                same = builder.shuffle_vector(
                    first, first, ir.VectorType(cgutils.int32_t, size)(None)
                )
                # Not fused, so that every machine rounds alike.
                term = builder.fmul(builder.load(row, align=1), same)
                builder.store(builder.fadd(builder.load(total), term), total)
            goal = builder.bitcast(builder.gep(sums.data, [column]), block.as_pointer())
            builder.store(builder.load(total), goal, align=1)
    return context.get_dummy_value()


def _type_run(goal: Any, source: Any, *numbers: Any) -> Any:
    fits = goal.layout == source.layout == "C" and goal.dtype.bitwidth <= source.dtype.bitwidth
    return NOTHING(goal, source, *[NUMBER] * len(numbers)) if fits else None


type_callable(copy_run)(lambda _: lambda goal, source, start: _type_run(goal, source, start))
lower_builtin(copy_run, types.Array, types.Array, NUMBER)(_lower_run)
type_callable(compare_run)(
    lambda _: lambda goal, source, start, value: _type_run(goal, source, start, value)
)
lower_builtin(compare_run, types.Array, types.Array, NUMBER, NUMBER)(_lower_run)
_ADD_ROWS: Final = NOTHING(types.float32[::1], types.float32[::1], NUMBERS, types.float32[::1])
type_callable(add_rows)(lambda _: lambda sums, rows, picks, factors: _ADD_ROWS)
lower_builtin(add_rows, *_ADD_ROWS.args)(_lower_add_rows)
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
type_callable(unsigned)(lambda _: lambda index: types.uint64(NUMBER))
lower_builtin(unsigned, NUMBER)(lambda _, __, ___, values: values[0])
type_callable(stretch)(lambda _: lambda items, index, length: items(items, NUMBER, NUMBER))
lower_builtin(stretch, types.Array, NUMBER, NUMBER)(_lower_stretch)
type_callable(multiply_add)(lambda _: lambda a, b, c: FLOAT(FLOAT, FLOAT, FLOAT))
lower_builtin(multiply_add, FLOAT, FLOAT, FLOAT)(_lower_multiply_add)
type_callable(bit_count)(lambda _: lambda bits: NUMBER(NUMBER))
lower_builtin(bit_count, NUMBER)(lambda context, builder, _, values: builder.ctpop(values[0]))
type_callable(wrapping_product)(lambda _: lambda a, b: NUMBER(NUMBER, NUMBER))
lower_builtin(wrapping_product, NUMBER, NUMBER)(lambda _, builder, __, values: builder.mul(*values))
