"""Arrays of structs, declared as annotated classes so that compiled code reads `body.spin`."""

from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

R = TypeVar("R")
Rows: TypeAlias = NDArray[Any]  # of any type and shape, as compiled code takes them


def zeroed_structs(kind: type[R], count: int) -> list[R]:
    """`Annotated[Floats, 3]` is a field of three floats. `Annotated[int, np.int32]` is narrow."""
    return cast(list[R], np.zeros(count, dtype_of(cast(type, kind))).view(np.recarray))


@cache
def dtype_of(kind: type) -> np.dtype[np.void]:
    hints = get_type_hints(kind, include_extras=True)
    return np.dtype([(name, *field_type(hint)) for name, hint in hints.items()], align=True)


def read_only_structs(kind: type[R], rows: list[Any]) -> list[R]:
    """Structs that cannot be changed, each from a tuple of its fields."""
    array = cast(Any, zeroed_structs(kind, len(rows)))
    array[:] = [tuple(row) for row in rows]
    array.flags.writeable = False
    return cast(list[R], array)


def field_type(hint: Any) -> tuple[Any, tuple[int, ...]]:
    if get_origin(hint) is not Annotated:
        return hint, ()
    base, note = get_args(hint)
    return (get_args(base)[0], (note,)) if isinstance(note, int) else (note, ())
