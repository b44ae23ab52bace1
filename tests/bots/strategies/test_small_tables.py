"""IceDice and Snowman Meltdown, at tables of every size."""

import pytest

import icetable
from icetable.bots.strategies.registry import strategy_for
from icetable.core.seeds import new_rng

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
@pytest.mark.parametrize("level", ["level1", "medium", "level6", "hard"])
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
