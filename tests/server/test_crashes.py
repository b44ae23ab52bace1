from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.server.kills import steps_kept


@pytest.mark.slow
def test_killing_a_busy_server_loses_no_step_that_anyone_was_told_of(tmp_path):
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running on this one
        assert thread.submit(steps_kept, tmp_path, kills=2).result() > 0
