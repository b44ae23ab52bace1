"""The glue to Numba. Only this module and `intrinsics` know that it is there.

A `@rule` stays a plain Python function, and a snapshot of it is compiled into each caller.
A game's few entry points are compiled for its own position class and known by their addresses.
Generic `@compiled` code, such as the search, is compiled once and reaches any game through
`call`. The hottest loops are then `linked` with one game's entry points, which inlines those.
With NUMBA_DISABLE_JIT=1 the same source runs on plain objects, under a debugger.
"""

import pickle
import secrets
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, cast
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
from numba.extending import intrinsic, lower_builtin, register_jitable, type_callable

from icetable.compiled import cache, intrinsics
from icetable.compiled.errors import CompileError, explain
from icetable.compiled.intrinsics import BYTES, HEADER, NUMBER, NUMBERS, pointer
from icetable.compiled.position import Layout, Packed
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

# Besides a function's own snapshot, these decide what it compiles to.
GLUE = sys._getframe().f_code, intrinsics.CODE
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


def numeric(function: F) -> F:
    """Like `compiled`, for arithmetic with no NaN, infinity or division by zero.

    Its arrays must not overlap. No sum is reordered, since two compilations could then differ.
    """
    flags: dict[str, Any] = {
        "nogil": True,
        "noalias": True,
        "fastmath": set(intrinsics.FINITE),
        "error_model": "numpy",
    }
    return function if PLAIN else cast(F, _Dispatcher(function, **flags))


def generic(function: F) -> F:
    """Like `compiled`, for code on the way to a `call`. It is inlined, so that it can be linked."""
    return function if PLAIN else cast(F, _Dispatcher(function, nogil=True, forceinline=True))


def linked(function: Callable[..., T], addresses: Sequence[int], *fixed: Any) -> Callable[..., T]:
    """A `generic` function, optimised for these entry points and values as its first arguments.

    Its other arguments come in two tuples, so that `bound` can fill in the first. No two of its
    arrays may overlap.
    """
    table: Any = partial(np.array, addresses) if PLAIN else _Addresses(addresses)

    def for_one_game(bound: tuple[Any, ...], rest: tuple[Any, ...]) -> T:
        return function(*((table(),) + fixed + bound + rest))  # noqa: RUF005 (Numba needs the sum)

    for_one_game.__name__ = for_one_game.__qualname__ = function.__name__
    return (
        for_one_game
        if PLAIN
        else cast(Callable[..., T], _Dispatcher(for_one_game, noalias=True, nogil=True))
    )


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
        function = dispatcher = _Dispatcher(
            function, no_cpython_wrapper=True, noalias=True, forceinline=True
        )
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

    def __init__(self, function: Callable[..., Any], noalias: Any = False, **flags: Any) -> None:
        """With `noalias`, no two arguments may share memory."""
        super().__init__(function, targetoptions={"nopython": True, **FLAGS, **flags})
        self._noalias, self._compiler._customize_flags = noalias, self._customize_flags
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
            options = {
                k: sorted(v) if isinstance(v, set) else v for k, v in self.targetoptions.items()
            }
            self._snapshot = combined(self, f"{options} {self._noalias}", [copy])
        return self._snapshot

    def _customize_flags(self, flags: Any) -> Any:
        flags.noalias = self._noalias
        return flags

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
        glue = list(map(code_digest, GLUE))
        arguments, result = normalize_signature(signature)
        kinds = [*map(_describe_type, arguments), str(result)]
        digest = digest_of(SETTINGS, glue, machine, self.snapshot().digest, kinds)
        return f"{self.__name__.strip('<>')}-{digest[:KEY_DIGITS]}"


class _Addresses(NamedTuple):
    """In compiled code, calling it gives these addresses, as constants."""

    addresses: Sequence[int]

    def snapshot(self) -> Copy:
        functions: list[Any] = [each and _entry_points[each][0] for each in self.addresses]
        built = [each and each.overloads[each.signatures[0]] for each in functions]
        keys = [each and each._key(each.signatures[0]) for each in functions]

        def addresses(_: Any) -> Any:
            return NUMBERS(), lambda context, builder, *_: _lower_addresses(
                built, context, builder, NUMBERS
            )

        parts = [each.snapshot() for each in functions if each]
        return combined(intrinsic(addresses), str(keys), parts)


def _copy_special(snapshot: Snapshot, value: Any) -> Copy | None:
    if isinstance(value, _Dispatcher | _Addresses):
        return value.snapshot()
    if isinstance(value, types.Type):
        return Copy(value, _describe_type(value))
    if not isinstance(value, FunctionType):
        return None
    if value.__module__ in (__name__, intrinsics.__name__):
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
    passed = [pointer(context, builder, signature.args[1], packed, types.voidptr)]
    for kind, value in zip(
        signature.args[2], cgutils.unpack_tuple(builder, arguments), strict=True
    ):
        if kind == BYTES:
            kinds.append(types.voidptr)
            passed.append(pointer(context, builder, kind, value, types.voidptr))
        else:
            kinds.append(NUMBERS if isinstance(kind, types.Array) else NUMBER)
            passed.append(context.cast(builder, value, kind, kinds[-1]))
    convention = context.call_conv
    function = builder.inttoptr(address, convention.get_function_type(NUMBER, kinds).as_pointer())
    status, result = convention.call_function(builder, function, NUMBER, kinds, passed)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def _lower_addresses(built: list[Any], context: Any, builder: Any, kind: Any) -> Any:
    """A constant array, from which the optimiser can tell which function each call is to."""
    word, addresses = cgutils.intp_t, []
    for each in built:
        if each:
            context.add_linking_libs([each.library])
            addresses.append(context.declare_function(builder.module, each.fndesc).ptrtoint(word))
        else:
            addresses.append(word(0))
    table = cgutils.global_constant(
        builder, "addresses", cgutils.ir.Constant.literal_array(addresses)
    )
    array, size = context.make_array(kind)(context, builder), word(context.get_abi_sizeof(word))
    data = builder.bitcast(table, array.data.type)
    context.populate_array(
        array, data=data, shape=[word(len(built))], strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()


type_callable(call)(lambda _: lambda address, packed, arguments: NUMBER)
lower_builtin(call, types.Integer, types.Array, types.BaseTuple)(_lower_call)
