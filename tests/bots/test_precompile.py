import pytest

from tests.support import python

PLAY_AFTER_WARMING_UP = """
from numba.core.event import install_recorder

import icetable
from icetable.bots.ladder import LEVELS
from icetable.bots.precompile import precompile
from icetable.core.registry import game_names, load_game

for game in game_names():
    precompile(game)
    for players in load_game(game).seats:
        with install_recorder("numba:compiler_lock") as compiling:
            match = icetable.Match(game, seed=1, players=players)
            for level in LEVELS:
                match.play(icetable.new_bot(level, seed=1).choose(match.state))
        print(game, players, "compiled" if compiling.buffer else "ready")
"""


@pytest.mark.slow
def test_no_bot_compiles_after_the_warm_up_at_a_table_of_any_size():
    done = python("-c", PLAY_AFTER_WARMING_UP)
    assert done.stderr == ""
    assert [line for line in done.stdout.splitlines() if not line.endswith("ready")] == []
    assert "snowman 4 ready" in done.stdout
