"""A multilayer perceptron that evaluates a batch of positions, for a breadth-first search."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icetable.compiled.jit import PLAIN, compiled, rule
from icetable.compiled.position import Layout, P

Rows: TypeAlias = NDArray[np.int32]  # a packed position in each
Inputs: TypeAlias = NDArray[np.float32]
Values: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True)
class Perceptron:
    """Rectified linear units and one output. No input may be negative."""

    layers: list[Inputs]
    """Each has a row of weights for each of its inputs, and then a row of biases."""

    @classmethod
    def load(cls, file: Path) -> Self:
        with np.load(file) as stored:
            names = sorted(name for name in stored if name.startswith("layer"))
            return cls([stored[name].astype(np.float32) for name in names])

    def __call__(self, inputs: Inputs) -> Values:
        # Not NumPy's product, which starts threads, and rounds by the size of the batch.
        for layer in self.layers:
            sums = np.tile(layer[-1], (len(inputs), 1))
            feed(inputs, layer, sums)
            inputs = sums
        return inputs[:, 0].astype(np.float64)


@compiled
def feed(inputs: Inputs, layer: Inputs, sums: Inputs) -> None:
    # With this limit the compiler can drop the checks of bounds, and add many units at a time.
    units = min(layer.shape[1], sums.shape[1])
    for row in range(len(inputs)):
        for source in range(inputs.shape[1]):
            activation = inputs[row, source]
            if activation > 0:
                for unit in range(units):
                    sums[row, unit] += layer[source, unit] * activation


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
