"""Positions, inputs and values as arrays, for judging many at once."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icetable.compiled.jit import PLAIN, rule
from icetable.compiled.position import Layout, P

Rows: TypeAlias = NDArray[np.int32]  # a packed position in each
Inputs: TypeAlias = NDArray[np.float32]
Values: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.int64]


def logistic(log_odds: Values) -> Values:
    return np.exp(-np.logaddexp(0, -log_odds))


def structs(layout: Layout[P], rows: Rows) -> Any:
    """The same memory as positions: `[index]` is one of them, and `["turn"]` a field of all."""
    positions = rows.view(layout.dtype)[:, 0]
    return positions.view(np.recarray) if PLAIN else positions


@rule
def copy_row(source: Rows, destination: Rows) -> None:
    for place in range(min(len(source), len(destination))):
        destination[place] = source[place]
