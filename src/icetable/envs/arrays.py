"""A user's numbers as an array."""

import numpy as np
from numpy.typing import ArrayLike

from icetable.compiled.structs import Rows
from icetable.core.errors import Error
from icetable.core.text.words import one_line


def array_of(given: ArrayLike, name: str, refusal: type[Error]) -> Rows:
    """`name` is a plural, such as "actions"."""
    try:
        return np.asarray(given)
    except (TypeError, ValueError, RuntimeError) as error:
        raise refusal(f"the {name} make no array: {one_line(str(error))}") from error
