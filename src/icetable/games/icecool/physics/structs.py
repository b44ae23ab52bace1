"""Arrays of structs, declared as annotated classes so that compiled code reads `body.spin`."""

from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

R = TypeVar("R")


def zeroed_structs(kind: type[R], count: int) -> list[R]:
    """So many zeroed structs. `Annotated[Floats, 3]` is a field of three floats."""
    fields = [
        (name, *field_type(hint))
        for name, hint in get_type_hints(kind, include_extras=True).items()
    ]
    return cast(list[R], np.zeros(count, np.dtype(fields, align=True)).view(np.recarray))


def read_only_structs(kind: type[R], rows: list[Any]) -> list[R]:
    """Structs that cannot be changed, each from a tuple of its fields."""
    array = cast(Any, zeroed_structs(kind, len(rows)))
    array[:] = [tuple(row) for row in rows]
    array.flags.writeable = False
    return cast(list[R], array)


def field_type(hint: Any) -> tuple[Any, tuple[int, ...]]:
    if get_origin(hint) is not Annotated:
        return hint, ()
    sequence, length = get_args(hint)
    return get_args(sequence)[0], (length,)
