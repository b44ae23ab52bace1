"""What holds for both games whose bots judge by a network."""

import numpy as np
import pytest

import icetable
from icetable.bots.levels import strategy_for
from icetable.core.seeds import new_rng
from scripts import train
from scripts.self_play import CURRICULA, evaluated

TABLES = [
    ("icedice", {"players": 2, "trees": 2}),
    ("icedice", {"players": 3, "max_turns": 7}),
    ("icedice", {"players": 4, "trees": 1}),
    ("snowman", {"players": 2, "suits": "arms,crowns", "max_turns": 5}),
    ("snowman", {"players": 3, "suits": "arms,suns,moons", "max_turns": 4}),
    ("snowman", {"players": 4, "max_turns": 3}),
]


def played(game, options, level):
    match, bot = icetable.Match(game, 3, **options), icetable.new_bot(level, 5)
    while match.state.to_move is not None:
        match.play(bot.choose(match.state))
    return match.state


@pytest.mark.parametrize(("game", "options"), TABLES)
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_level_plays_every_table_and_repeats_by_its_seed(game, options, level):
    assert played(game, options, level).history == played(game, options, level).history


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_a_forecast_shares_out_the_win_at_every_step(game, options):
    end = played(game, options, "easy")
    for step in range(end.steps):
        chances = strategy_for(game).forecast(end.rewound(step), new_rng(0))
        assert len(chances) == options["players"]
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("game", CURRICULA)
def test_training_judges_a_position_as_the_compiled_network_does(game):
    spec, state = CURRICULA[game].spec, played(game, {"players": 3}, "easy").rewound(60)
    workspace = spec.workspace(state.stored)
    sample = evaluated(workspace, state)
    chances = train.forward(workspace.weights.astype(float), sample.features[None])[2]
    assert chances[0] == pytest.approx(sample.target, abs=1e-5)


def test_fitting_brings_the_network_nearer_to_what_self_play_found():
    curriculum, source = CURRICULA["snowman"], np.random.default_rng(0)
    rng = new_rng(0)
    features, targets = train.stacked([each for _ in range(10) for each in curriculum.play(2, rng)])
    weights = source.normal(0, train.INITIAL_DEVIATION, (curriculum.spec.rows, train.HIDDEN))
    before = abs(train.forward(weights, features)[2] - targets).mean()
    train.fit(weights, features, targets, source)
    assert abs(train.forward(weights, features)[2] - targets).mean() < before
