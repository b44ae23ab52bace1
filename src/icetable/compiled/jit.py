"""The glue to Numba. No other module knows that it is there.

A `@rule` stays a plain Python function, and a snapshot of it is compiled into each caller.
A game's few entry points are compiled for its own position class and known by their addresses.
Generic `@compiled` code, such as the search, is compiled once and reaches any game through
`call`. With NUMBA_DISABLE_JIT=1 the same source runs on plain objects, under a debugger.
"""

import pickle
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from types import FunctionType
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import llvmlite
import numba
import numpy as np
from numba import config, types
from numba.core import cgutils, event
from numba.core.bytecode import FunctionIdentity
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.serialize import dumps
from numba.core.sigutils import normalize_signature
from numba.extending import lower_builtin, register_jitable, type_callable
from numpy.typing import NDArray

from icetable.compiled import cache
from icetable.compiled.errors import CompileError, explain
from icetable.compiled.position import Layout, Packed, Position
from icetable.compiled.snapshot import (
    Copy,
    Snapshot,
    code_digest,
    combined,
    describe_class,
    digest_of,
)

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

PLAIN = bool(config.DISABLE_JIT)
# Compiled code allocates nothing, so it can do without reference counting (`_nrt`).
FLAGS: dict[str, Any] = {"boundscheck": True, "_nrt": False, "no_cfunc_wrapper": True}

NOTHING = types.void
NUMBER = types.int64
NUMBERS = types.int64[::1]
BYTES = types.uint8[::1]
HEADER = Layout(Position)
SPREAD = 32  # bits

# Besides a function's own snapshot, these decide what it compiles to.
GLUE = sys._getframe().f_code
SETTINGS = (
    (sys.version, numba.__version__, llvmlite.__version__, np.__version__, HEADER.dtype),
    (config.BOUNDSCHECK, config.OPT, config.DEBUGINFO_DEFAULT),
)
KEY_DIGITS = 32
SYMBOL_BITS = 60

# The flags of each rule, and the snapshots of rules that Numba has been given, by digest.
_rules: WeakKeyDictionary[Callable[..., Any], dict[str, Any]] = WeakKeyDictionary()
_registered: dict[str, Callable[..., Any]] = {}
# What each address stands for. Holding the function also keeps its machine code alive.
_entry_points: dict[int, tuple[Callable[..., Any], Layout[Any], list[Any]]] = {}


def rule(function: F) -> F:
    """Let compiled code call this function. Python calls it as it is written."""
    _rules[function] = FLAGS
    return function


def unchecked(function: F) -> F:
    """A rule without bounds checks, for a hot loop whose indexes owe nothing to a game's code."""
    _rules[function] = FLAGS | {"boundscheck": False}
    return function


def compiled(function: F) -> F:
    """Compile on first call and cache on disk. Other threads run while the function does."""
    return function if PLAIN else cast(F, _Dispatcher(function, nogil=True))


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

    Each is a NUMBER, NUMBERS, or the dtype of a struct, for which `call` is given its bytes.
    """
    address = len(_entry_points) + 1
    if not PLAIN:
        function = dispatcher = _Dispatcher(function, no_cpython_wrapper=True)
        signature = tuple(
            numba.from_dtype(kind) if isinstance(kind, np.dtype) else kind
            for kind in (layout.dtype, *arguments)
        )
        try:
            dispatcher.compile(result(*signature))
        except Exception as error:  # not all that Numba raises is a NumbaError
            cause = explain(str(error), dispatcher.py_func, dispatcher.snapshot().unknowns)
            raise CompileError(cause) from error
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


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    """It compiles a snapshot of its function, and is its own cache in Numba's eyes."""

    cache_path = None

    def __init__(self, function: Callable[..., Any], **flags: bool) -> None:
        super().__init__(function, targetoptions={"nopython": True, **FLAGS, **flags})
        self._cache, self._original = self, cast(FunctionType, function)
        self._snapshot: Copy | None = None

    def snapshot(self) -> Copy:
        """Taken once, at first use."""
        if self._snapshot is None:
            self._snapshot = Copy(self, self.__qualname__)  # for a function that calls itself
            try:
                copy = Snapshot(_copy_special).function(self._original)
            finally:
                self._snapshot = None
            self.py_func = self._compiler.py_func = copy.value
            self._snapshot = combined(self, str(self.targetoptions), [copy])
        return self._snapshot

    def compile(self, signature: Any) -> Any:
        with global_compiler_lock:
            if signature in self.overloads:
                return self.overloads[signature].entry_point
            with cache.writer_lock(self._key(signature)):
                return super().compile(signature)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        if data := cache.read(self._key(signature)):
            with suppress(Exception):
                return CompileResult._rebuild(context, *pickle.loads(data))
        cache.before_compiling()
        # Symbols are named by this count. Two processes must not give one name to different code.
        FunctionIdentity._unique_ids = count(secrets.randbits(SYMBOL_BITS))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not (self.snapshot().unknowns or result.library.has_dynamic_globals):
            with suppress(Exception):
                cache.write(self._key(signature), dumps(result._reduce()))

    def _key(self, signature: Any) -> str:
        machine = self.targetctx.codegen().magic_tuple()
        arguments, result = normalize_signature(signature)
        kinds = [*map(_describe_type, arguments), str(result)]
        digest = digest_of(SETTINGS, code_digest(GLUE), machine, self.snapshot().digest, kinds)
        return f"{self.__name__.strip('<>')}-{digest[:KEY_DIGITS]}"


def _copy_special(snapshot: Snapshot, value: Any) -> Copy | None:
    if isinstance(value, _Dispatcher):
        return value.snapshot()
    if isinstance(value, types.Type):
        return Copy(value, _describe_type(value))
    if not isinstance(value, FunctionType):
        return None
    if value.__module__ == __name__:
        return Copy(value, value.__name__)
    if value not in _rules:
        return None
    copy = snapshot.function(value)
    if snapshot.is_copying(value):
        return copy
    copy = combined(copy.value, str(_rules[value]), [copy])
    if copy.digest not in _registered:
        _registered[copy.digest] = register_jitable(forceinline=True, **_rules[value])(copy.value)
    return copy._replace(value=_registered[copy.digest])


def _describe_type(kind: Any) -> str:
    """Numba's name for a type leaves out the fields of a named tuple and the members of an enum."""
    inner = list(map(_describe_type, kind)) if isinstance(kind, types.BaseTuple) else []
    python_class = getattr(kind, "instance_class", None)
    return f"{kind} {inner} {python_class and describe_class(python_class)}"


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
    """An array's memory as another type. Numba passes a struct as a pointer to its bytes."""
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
