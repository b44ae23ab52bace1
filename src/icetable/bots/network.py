"""The one forward pass: a multilayer perceptron of rectified linear units, in compiled code.

No input is negative and most are 0, so a layer adds up only the rows of the inputs that are active.
Unlike a matrix product, that starts no threads, and rounds alike on any machine and in any batch.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from icetable.bots.arrays import Indexes, Inputs
from icetable.compiled.intrinsics import NARROW_BLOCK, add_rows, unsigned
from icetable.compiled.jit import compiled, unchecked


class Network(NamedTuple):
    weights: Inputs
    """The layers end to end. Each has a row for each of its inputs, and then a row of biases."""
    sizes: Indexes
    """The number of inputs, and then each layer's units, padded with some that stay 0."""
    outputs: int

    @classmethod
    def of(cls, layers: Sequence[Inputs]) -> Self:
        sizes = padded([len(layers[0]) - 1, *(layer.shape[1] for layer in layers)])
        blocks = [np.zeros((rows + 1, units), np.float32) for rows, units in pairwise(sizes)]
        for block, layer in zip(blocks, layers, strict=True):
            block[: len(layer) - 1, : layer.shape[1]] = layer[:-1]
            block[-1, : layer.shape[1]] = layer[-1]
        return cls(np.concatenate(blocks, axis=None), np.array(sizes), layers[-1].shape[1])

    def __call__(self, inputs: Inputs) -> Inputs:
        """A row of outputs for each row of inputs."""
        if inputs.shape[1] != self.sizes[0]:
            raise ValueError(f"the network takes {self.sizes[0]} inputs, not {inputs.shape[1]}")
        outputs, room = np.empty((len(inputs), self.outputs), np.float32), 1 + self.sizes.max()
        scratch = np.empty(room, np.int64), *np.empty((2, room), np.float32)
        forward_all(self, np.ascontiguousarray(inputs, np.float32), outputs, *scratch)
        return outputs


def padded(sizes: Sequence[int]) -> list[int]:
    return [sizes[0], *(-(-units // NARROW_BLOCK) * NARROW_BLOCK for units in sizes[1:])]


def weights_in(sizes: Sequence[int]) -> int:
    return sum((rows + 1) * units for rows, units in pairwise(padded(sizes)))


@compiled
def forward_all(
    network: Network, inputs: Inputs, outputs: Inputs, active: Indexes, levels: Inputs, sums: Inputs
) -> None:
    for row in range(len(inputs)):
        count = list_active(inputs[row], active, levels)
        forward(network.weights, network.sizes, count, active, levels, sums)
        for output in range(outputs.shape[1]):
            outputs[row, output] = sums[output]


@unchecked
def forward(
    weights: Inputs, sizes: Indexes, count: int, active: Indexes, levels: Inputs, sums: Inputs
) -> None:
    """From so many active inputs and their levels, to the outputs at the start of `sums`.

    The last three arrays are overwritten. They must be longer than any layer, and than `count`.
    """
    start = 0
    for layer in range(len(sizes) - 1):
        rows, units = sizes[layer], sizes[layer + 1]
        if layer:
            count = list_active(sums[:rows], active, levels)
        active[count], levels[count] = rows, 1
        add_rows(sums[:units], weights[start:], active[: count + 1], levels)
        start += (rows + 1) * units


@unchecked
def list_active(numbers: Inputs, active: Indexes, levels: Inputs) -> int:
    count = 0
    for index in range(len(numbers)):
        level = numbers[unsigned(index)]
        active[unsigned(count)], levels[unsigned(count)] = index, level
        count += level > 0
    return count
