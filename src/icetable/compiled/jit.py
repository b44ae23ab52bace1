"""The glue to Numba. No other module knows that it is there.

A `@rule` stays a plain Python function, and is compiled into whatever compiled code calls it.
A game's few entry points are compiled for its own position class and known by their addresses.
Generic `@compiled` code, such as the search, is compiled once and reaches any game through
`call`. With NUMBA_DISABLE_JIT=1 the same source runs on plain objects, under a debugger.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numba import types
from numba.core import cgutils, event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import lower_builtin, register_jitable, type_callable
from numpy.typing import NDArray

from icetable.compiled import cache
from icetable.compiled.position import Layout, Packed, Position

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

PLAIN = bool(numba.config.DISABLE_JIT)
# Compiled code allocates nothing, so it can do without reference counting (`_nrt`).
FLAGS: dict[str, Any] = {"boundscheck": True, "_nrt": False, "no_cfunc_wrapper": True}
SETTINGS = f"numba {numba.__version__} {FLAGS} {numba.config.BOUNDSCHECK}"

NOTHING = types.void
NUMBER = types.int64
NUMBERS = types.int64[::1]
BYTES = types.uint8[::1]
HEADER = Layout(Position)
SPREAD = 32  # bits

# What each address stands for. Holding the function also keeps its machine code alive.
_entry_points: dict[int, tuple[Callable[..., Any], Layout[Any], list[Any]]] = {}


def rule(function: F) -> F:
    """Let compiled code call this function. Python calls it as it is written."""
    return cast(F, register_jitable(forceinline=True, **FLAGS)(function))


def unchecked(function: F) -> F:
    """A rule without bounds checks, for a hot loop whose indexes owe nothing to a game's code."""
    return cast(F, register_jitable(forceinline=True, **FLAGS | {"boundscheck": False})(function))


def compiled(function: F) -> F:
    """Compile on first call and cache on disk. Other threads run while the function does."""
    return function if PLAIN else cast(F, _dispatcher(function, nogil=True))


def bound(function: Callable[..., T], *first: Any) -> Callable[..., T]:
    """A compiled function with its first arguments filled in. The others must keep their types.

    Numba otherwise works out every argument's type at each call: 4 µs for a tuple of arrays.
    """
    if PLAIN:
        return partial(function, *first)
    dispatcher: Any = function
    ready: Callable[..., T] | None = None

    def call_it(*rest: Any) -> T:
        nonlocal ready
        if ready is None:
            ready = partial(dispatcher.compile(tuple(map(numba.typeof, first + rest))), *first)
        return ready(*rest)

    return call_it


def entry_point(
    function: Callable[..., Any], layout: Layout[Any], arguments: list[Any], result: Any
) -> int:
    """The address, for `call`, of a function of a position and of more arguments.

    Each is a NUMBER, NUMBERS, or the dtype of a record, for which `call` is given its bytes.
    """
    address = len(_entry_points) + 1
    if not PLAIN:
        function = dispatcher = _dispatcher(function, no_cpython_wrapper=True)
        signature = tuple(
            numba.from_dtype(kind) if isinstance(kind, np.dtype) else kind
            for kind in (layout.dtype, *arguments)
        )
        dispatcher.compile(result(*signature))
        built = dispatcher.overloads[signature]
        address = built.library.get_pointer_to_function(built.fndesc.llvm_func_name)
    _entry_points[address] = function, layout, arguments
    return address


def call(address: int, packed: Packed, arguments: tuple[Any, ...]) -> int:
    """Run an entry point on a packed position. Outside compiled code, for the plain mode alone."""
    function, layout, kinds = _entry_points[address]
    position = layout.unpack(packed)
    result = function(position, *map(_plain, arguments, kinds))
    packed[:] = layout.pack(position)
    return int(result or 0)


def header(packed: Packed) -> Position:
    """The fields that every position has, to be read and not written."""
    return HEADER.unpack(packed)


def bit_count(bits: int) -> int:
    """How many bits are set in a number from 0 up. Compiled, it is one instruction."""
    return int(bits).bit_count()


def clear(numbers: NDArray[Any]) -> None:
    """Fill a contiguous array with zeros. Compiled, it is faster than a checked loop."""
    numbers.fill(0)


def spread(numbers: NDArray[Any], start: int, bits: int) -> None:
    """Write the lowest SPREAD bits as so many numbers, all at once. It is unchecked."""
    numbers.flat[start : start + SPREAD] = [bits >> place & 1 for place in range(SPREAD)]


def on_compile(start: Callable[[], object], end: Callable[[], object]) -> None:
    """Call these round all later compiling, waits for it and reads of the cache. Calls nest."""
    methods = {"on_start": lambda *_: start(), "on_end": lambda *_: end()}
    event.register("numba:compiler_lock", type("Listener", (event.Listener,), methods)())


def _plain(argument: Any, kind: Any) -> Any:
    if isinstance(kind, np.dtype):
        return argument.view(kind).view(np.recarray)[0]
    return int(argument) if kind == NUMBER else argument


def _dispatcher(function: Callable[..., Any], **flags: bool) -> Any:
    folder = cache.folder_for(function.__module__, SETTINGS)
    with global_compiler_lock, _cache_folder(str(folder or "")):
        dispatcher: Any = numba.njit(cache=folder is not None, **FLAGS, **flags)(function)
    compile_unlocked = dispatcher.compile

    def compile_locked(signature: Any) -> Any:
        # Processes that compile at once would race on the cache's index. Numba's own lock comes
        # first, because a compiled function that calls another one already holds it.
        lock = FileLock(folder / "lock", is_singleton=True) if folder else nullcontext()
        with global_compiler_lock, lock:
            return compile_unlocked(signature)

    dispatcher.compile = compile_locked
    return dispatcher


@contextmanager
def _cache_folder(folder: str) -> Iterator[None]:
    """Numba reads this setting as it decorates a function, and other libraries share it."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
    try:
        yield
    finally:
        numba.config.CACHE_DIR = usual


def _lower_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Call by Numba's own convention. Unlike a C call, it lets an IndexError through."""
    address, packed, arguments = values
    kinds = [types.voidptr]
    passed = [_pointer(context, builder, signature.args[1], packed, types.voidptr)]
    for kind, value in zip(
        signature.args[2], cgutils.unpack_tuple(builder, arguments), strict=True
    ):
        if kind == BYTES:
            kinds.append(types.voidptr)
            passed.append(_pointer(context, builder, kind, value, types.voidptr))
        else:
            kinds.append(NUMBERS if isinstance(kind, types.Array) else NUMBER)
            passed.append(context.cast(builder, value, kind, kinds[-1]))
    convention = context.call_conv
    function = builder.inttoptr(address, convention.get_function_type(NUMBER, kinds).as_pointer())
    status, result = convention.call_function(builder, function, NUMBER, kinds, passed)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def _lower_header(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _pointer(context, builder, signature.args[0], values[0], signature.return_type)


def _lower_clear(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    cgutils.memset(builder, array.data, builder.mul(array.nitems, array.itemsize), 0)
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


def _pointer(context: Any, builder: Any, array_kind: Any, array: Any, kind: Any) -> Any:
    """An array's memory as another type. Numba passes a record as a pointer to its bytes."""
    data = context.make_array(array_kind)(context, builder, array).data
    return builder.bitcast(data, context.get_value_type(kind))


type_callable(call)(lambda _: lambda address, packed, arguments: NUMBER)
lower_builtin(call, types.Integer, types.Array, types.BaseTuple)(_lower_call)
type_callable(header)(lambda _: lambda packed: numba.from_dtype(HEADER.dtype))
lower_builtin(header, types.Array)(_lower_header)
type_callable(clear)(lambda _: lambda numbers: NOTHING if numbers.layout == "C" else None)
lower_builtin(clear, types.Array)(_lower_clear)
type_callable(spread)(
    lambda _: lambda numbers, start, bits: NOTHING if numbers.layout == "C" else None
)
lower_builtin(spread, types.Array, NUMBER, NUMBER)(_lower_spread)
type_callable(bit_count)(lambda _: lambda bits: NUMBER(NUMBER))
lower_builtin(bit_count, NUMBER)(lambda context, builder, _, values: builder.ctpop(values[0]))
