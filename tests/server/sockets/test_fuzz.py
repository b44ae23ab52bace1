"""Whatever a page sends, it is answered, and the table stays one that its rows rebuild."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.server.fuzz import fuzz
from icetable.core.registry import game_names


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_no_request_breaks_a_table(game, tmp_path):
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running on this one
        assert thread.submit(fuzz, game, tmp_path, seed=1, requests=400).result().changes > 10
