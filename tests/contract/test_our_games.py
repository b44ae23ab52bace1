"""Each of our games keeps the contract that the package exports for anyone's game."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icetable.contract import CHECKS, rules
from icetable.contract.samples import Samples
from icetable.core.registry import game_names, load_game
from tests.support import pieces, python
from tests.support.transcript import transcript

pytestmark = pytest.mark.parametrize("game", game_names())

# These two gain nothing from more games, and are slow.
ONCE = (
    rules.chance_is_sampled_by_its_odds,
    rules.a_seeded_bot_plays_a_full_table_legally_and_repeats,
)


@cache
def samples_of(game):
    if game == "icecool":  # whose steps take a hundred times as long
        return Samples(load_game(game), pieces.icecool, 6, continuous=("place", "flick", "landed"))
    return Samples(load_game(game), getattr(pieces, game))


@pytest.mark.parametrize("check", CHECKS)
def test_the_game_keeps_its_promise(game, check):
    samples_of(game).run(check)


@settings(derandomize=True, deadline=None, max_examples=5)
@given(random=st.randoms(use_true_random=False), seed=st.integers(0, 2**32))
def test_so_does_a_game_whose_options_and_play_hypothesis_draws(game, random, seed):
    samples = replace(samples_of(game), count=1, seed=seed)
    samples.games = [samples.random_game(2, random)]  # from the third on, every option is drawn
    for check in CHECKS:
        if check not in ONCE:
            samples.run(check)


def test_compiled_and_plain_modes_play_the_same_games_in_any_process(game):
    plain = python("-m", "tests.support.transcript", game, NUMBA_DISABLE_JIT=1, PYTHONHASHSEED=7)
    assert plain.stderr == ""
    assert plain.stdout == transcript(game) + "\n"
