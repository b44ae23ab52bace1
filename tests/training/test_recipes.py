from dataclasses import replace

import numpy as np
import pytest
import torch

import icetable
from icetable.core import registry
from icetable.training.fitter import Fitter
from icetable.training.run import recipe_for
from tests.support import high_card

pytestmark = [pytest.mark.usefixtures("example_games"), pytest.mark.slow]
TABLES = [
    ("pig", {"players": 3, "target": 10}),
    ("connect_four", {}),
    ("icedice", {"players": 3}),
    ("snowman", {}),
    ("blackice", {}),
    ("icepack", {}),
    ("icepack", {"players": 2}),
    ("icepack", {"players": 2, "goals": "1-0-0,1-0-0"}),
    ("icecool", {}),
]


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_self_play_gives_samples_that_the_fitter_learns_and_the_bots_read_alike(game, options):
    recipe = recipe_for(game, options)
    model = recipe.first_model(np.random.default_rng(0))
    samples = recipe.play(model, 1, progress=0)
    fitter, batch = Fitter(model.layers, recipe.loss, recipe.players), np.arange(64)
    before = fitter.fit(samples, [batch], 0)
    fitter.fit(samples, [batch] * 30, recipe.rate)
    assert fitter.fit(samples, [batch], 0) < before

    inputs = samples.inputs[batch]
    expected = fitter.outputs(torch.from_numpy(inputs)).detach().numpy()
    if inputs.dtype.kind == "i":
        rows = inputs.reshape(-1, inputs.shape[-1])
        inputs = np.array([np.bincount(row, minlength=recipe.design.sizes[0]) for row in rows])
    found = replace(model, layers=fitter.layers).network(inputs)
    assert found.reshape(expected.shape) == pytest.approx(expected, abs=1e-4)

    if len(samples.notes):
        constants = recipe.constants(model, samples.notes.astype(float))
        assert replace(model, constants=constants).has_shape_of(recipe.design)
        assert np.isfinite(np.concatenate([*constants.values()])).all()


def test_a_value_is_counted_from_the_mover():
    recipe = recipe_for("pig", {"target": 2, "players": 3})
    samples = recipe.play(recipe.first_model(np.random.default_rng(0)), 0, 0)
    can_only_stop_and_win = samples.targets[:, 0] == -1
    assert np.unique(samples.targets[can_only_stop_and_win], axis=0).tolist() == [
        [-1, 1, 1, -0.5, -0.5]
    ]


def test_a_game_whose_moves_cannot_be_listed_needs_a_recipe_of_its_own():
    registry.register(high_card.plain_game())
    with pytest.raises(icetable.Error, match="training"):
        recipe_for("high_card", {}).first_model(np.random.default_rng(0))
