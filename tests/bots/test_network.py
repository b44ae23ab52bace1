from itertools import pairwise

import numpy as np
import pytest

from icetable.bots.network import Network


def layers_for(sizes, generator):
    shapes = [(rows + 1, units) for rows, units in pairwise(sizes)]
    return [generator.normal(size=shape).astype(np.float32) for shape in shapes]


@pytest.mark.parametrize("sizes", [(1, 1), (5, 3, 2), (40, 64, 17, 1), (7, 150, 80, 70)])
def test_the_forward_pass_is_the_matrix_products_at_any_widths(sizes):
    generator = np.random.default_rng(0)
    layers = layers_for(sizes, generator)
    inputs = expected = generator.normal(size=(9, sizes[0])).clip(min=0).astype(np.float32)
    for layer in layers:
        expected = expected.clip(min=0) @ layer[:-1] + layer[-1]
    assert Network.of(layers)(inputs) == pytest.approx(expected, rel=1e-3, abs=1e-3)


def test_a_row_gets_the_very_same_outputs_in_any_batch():
    generator = np.random.default_rng(0)
    network, inputs = Network.of(layers_for((30, 80, 4), generator)), generator.random((50, 30))
    assert network(inputs)[17].tolist() == network(inputs[17:18])[0].tolist()


def test_inputs_of_another_width_are_refused():
    network = Network.of(layers_for((3, 2), np.random.default_rng(0)))
    with pytest.raises(ValueError, match="takes 3 inputs, not 4"):
        network(np.ones((1, 4)))
