"""Each of our games keeps the contract that the package exports for anyone's game."""

from functools import cache

import pytest

from icetable.contract import CHECKS
from icetable.contract.samples import Samples
from icetable.core.game import game_names, load_game
from tests import pieces
from tests.support import python
from tests.transcript import transcript

pytestmark = pytest.mark.parametrize("game", game_names())


@cache
def samples_of(game):
    if game == "icecool":  # whose steps take a hundred times as long
        return Samples(load_game(game), pieces.icecool, 6, continuous=("place", "flick", "landed"))
    return Samples(load_game(game), getattr(pieces, game))


@pytest.mark.parametrize("check", CHECKS)
def test_the_game_keeps_its_promise(game, check):
    samples_of(game).run(check)


def test_compiled_and_plain_modes_play_the_same_games_in_any_process(game):
    plain = python("-m", "tests.transcript", game, NUMBA_DISABLE_JIT=1, PYTHONHASHSEED=7)
    assert plain.stderr == ""
    assert plain.stdout == transcript(game) + "\n"
