"""A small network that judges many positions at once, for a search that goes a ply at a time."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icetable.compiled.jit import PLAIN, compiled, rule
from icetable.compiled.position import Layout

Rows: TypeAlias = NDArray[np.int32]  # a packed position in each
Signals: TypeAlias = NDArray[np.float32]
Worths: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True)
class Perceptron:
    """Rectified linear units and one output. No input may be negative."""

    layers: list[Signals]
    """Each has a row of weights for each of its inputs, and then a row of biases."""

    @classmethod
    def load(cls, file: Path) -> Self:
        with np.load(file) as stored:
            names = sorted(name for name in stored if name.startswith("layer"))
            return cls([stored[name].astype(np.float32) for name in names])

    def __call__(self, signals: Signals) -> Worths:
        # Not NumPy's product, which starts threads, and rounds by the size of the batch.
        for layer in self.layers:
            sums = np.tile(layer[-1], (len(signals), 1))
            feed(signals, layer, sums)
            signals = sums
        return signals[:, 0].astype(np.float64)


@compiled
def feed(signals: Signals, layer: Signals, sums: Signals) -> None:
    # With this limit the compiler can drop the checks of bounds, and add many units at a time.
    units = min(layer.shape[1], sums.shape[1])
    for row in range(len(signals)):
        for source in range(signals.shape[1]):
            signal = signals[row, source]
            if signal > 0:
                for unit in range(units):
                    sums[row, unit] += layer[source, unit] * signal


def logistic(log_odds: Worths) -> Worths:
    return np.exp(-np.logaddexp(0, -log_odds))


def records(layout: Layout[Any], rows: Rows) -> Any:
    """The same memory as positions: `[index]` is one of them, and `["turn"]` a field of all."""
    positions = rows.view(layout.dtype)[:, 0]
    return positions.view(np.recarray) if PLAIN else positions


@rule
def copy_row(source: Rows, destination: Rows) -> None:
    for place in range(min(len(source), len(destination))):
        destination[place] = source[place]
