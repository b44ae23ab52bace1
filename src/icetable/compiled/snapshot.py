"""A private copy of a function, with every helper and constant that it reaches, and their digest.

Only such copies are compiled, and the digest is the cache's key. So the key covers exactly what was
compiled, whatever is edited on disk or in memory, and no comment, docstring or path is part of it.
"""

import builtins
import dis
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from hashlib import sha256
from types import CellType, CodeType, FunctionType, ModuleType, NoneType
from typing import Any, Final, NamedTuple
from uuid import uuid4

import numpy as np

# What these define is known by its name, because their versions are in the key.
LIBRARIES: Final = {*sys.stdlib_module_names, "numba", "numpy"}
SCALARS: Final = (NoneType, bool, int, float, complex, str, bytes, range, slice)
ATTRIBUTE_LOADS: Final = ("LOAD_ATTR", "LOAD_METHOD")


class Reference(NamedTuple):
    """A global name that a function reads, and the attributes that follow it."""

    path: tuple[str, ...]
    line: int


class Unknown(NamedTuple):
    """A value that cannot be copied, and where it is used. Numba seldom accepts one."""

    value: object
    name: str
    place: str


class Copy(NamedTuple):
    value: Any
    digest: str
    unknowns: tuple[Unknown, ...] = ()
    """With any, the digest is random, so that nothing is shared or cached."""


class Snapshot:
    """One pass over the code. `special` copies the values that the glue knows, or gives None."""

    def __init__(self, special: Callable[["Snapshot", object], Copy | None]) -> None:
        self._special = special
        self._finished: dict[FunctionType, Copy] = {}
        self._started: dict[FunctionType, FunctionType] = {}  # with the innermost last

    def function(self, original: FunctionType) -> Copy:
        if self.is_copying(original):
            is_direct = original is next(reversed(self._started))
            return Copy(self._started[original], "itself" if is_direct else uuid4().hex)
        if original not in self._finished:
            self._finished[original] = self._copy_function(original)
        return self._finished[original]

    def is_copying(self, original: FunctionType) -> bool:
        return original in self._started

    def value(self, value: Any, name: str, place: str) -> Copy:
        if found := self._special(self, value):
            return found
        kind = type(value)
        if kind in SCALARS or isinstance(value, np.dtype):
            return Copy(value, repr(value))
        if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
            value = value.copy("K")
            form = kind, value.dtype, value.shape, value.flags.c_contiguous
            return Copy(value, f"{form} {sha256(value.tobytes()).hexdigest()}")
        if isinstance(value, Enum):
            return Copy(value, f"{describe_class(kind)}.{value.name}")
        if isinstance(value, type):
            return Copy(value, describe_class(value))
        if isinstance(value, tuple):
            items = [self.value(item, name, place) for item in value]
            copied = tuple.__new__(kind, [item.value for item in items])
            return combined(copied, describe_class(kind), items)
        if callable(value) and (library_name := name_in_library(value)):
            return Copy(value, library_name)
        return Copy(value, uuid4().hex, (Unknown(value, name, place),))

    def _copy_function(self, original: FunctionType) -> Copy:
        code = original.__code__
        place = f"{code.co_filename}, line {code.co_firstlineno}"
        names: dict[str, Any] = {"__name__": original.__module__, "__builtins__": builtins}
        cells = {name: CellType() for name in code.co_freevars}
        copy = FunctionType(code, names, original.__name__, None, tuple(cells.values()))
        copy.__qualname__ = original.__qualname__
        self._started[original] = copy
        parts = [
            self._copy_global(path, original.__globals__, names, f"{code.co_filename}, line {line}")
            for path, line in references(code)
        ]
        for (name, cell), source in zip(cells.items(), original.__closure__ or (), strict=True):
            with suppress(ValueError):  # the variable has no value yet
                parts.append(self.value(source.cell_contents, name, place))
                cell.cell_contents = parts[-1].value
        defaults = original.__defaults__, tuple((original.__kwdefaults__ or {}).items())
        parts.append(self.value(defaults, f"a default of {original.__name__}", place))
        copy.__defaults__, keywords = parts[-1].value
        copy.__kwdefaults__ = dict(keywords) or None
        del self._started[original]
        return combined(copy, f"{copy.__module__} {copy.__qualname__} {code_digest(code)}", parts)

    def _copy_global(
        self, path: tuple[str, ...], source: dict[str, Any], target: dict[str, Any], place: str
    ) -> Copy:
        """Copy one name into the target. Of a module, only the attributes in use are copied."""
        name, *attributes = path
        if name not in source:
            return Copy(None, "built in, or missing")
        value = source[name]
        if isinstance(value, ModuleType) and attributes and hasattr(value, attributes[0]):
            module = target.setdefault(name, ModuleType(value.__name__))
            source = {attributes[0]: getattr(value, attributes[0])}
            return self._copy_global(path[1:], source, vars(module), place)
        copy = self.value(value, name, place)
        target[name] = copy.value
        return copy


def combined(value: object, label: str, parts: list[Copy]) -> Copy:
    unknowns = {id(each): each for part in parts for each in part.unknowns}
    return Copy(value, digest_of(label, [part.digest for part in parts]), tuple(unknowns.values()))


def digest_of(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()


def describe_class(kind: type) -> str:
    """All that compiled code can use of a class: an enum's members, or a named tuple's fields."""
    members = kind.__members__.items() if issubclass(kind, Enum) else ()
    fields = getattr(kind, "_fields", None), getattr(kind, "_field_defaults", None)
    return digest_of(kind.__mro__, [(name, member.value) for name, member in members], fields)


def name_in_library(function: Any) -> str | None:
    """None also for an object that a library only made, such as a `partial`."""
    module, name = getattr(function, "__module__", None), getattr(function, "__name__", "")
    if isinstance(function, np.ufunc):
        module = "numpy"
    is_defined_there = getattr(sys.modules.get(module or ""), name, None) is function
    return (
        f"{module}.{name}" if is_defined_there and str(module).split(".")[0] in LIBRARIES else None
    )


@cache
def instructions(code: CodeType) -> list[dis.Instruction]:
    return [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]


@cache
def code_digest(code: CodeType) -> str:
    steps = [
        (each.opname, code_digest(each.argval))
        if isinstance(each.argval, CodeType)
        else (each.opname, each.argval, None if each.opcode in dis.hasconst else each.arg)
        for each in instructions(code)
    ]
    arguments = code.co_argcount, code.co_kwonlyargcount, code.co_varnames, code.co_freevars
    return digest_of(steps, arguments, code.co_flags, code.co_exceptiontable)


def references(code: CodeType) -> Iterator[Reference]:
    """The first use of each global, in the function and in those that are defined inside it."""
    seen = set()
    for reference in _references(code):
        if reference.path not in seen:
            seen.add(reference.path)
            yield reference


@cache
def _references(code: CodeType) -> list[Reference]:
    found: list[Reference] = []
    follows_global = False
    for each in instructions(code):
        if follows_global and each.opname in ATTRIBUTE_LOADS:
            found[-1] = found[-1]._replace(path=(*found[-1].path, each.argval))
        elif follows_global := each.opname == "LOAD_GLOBAL":
            found.append(Reference((each.argval,), (each.positions and each.positions.lineno) or 0))
        elif isinstance(each.argval, CodeType):
            found += _references(each.argval)
    return found
