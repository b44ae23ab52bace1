import os
import signal
from contextlib import closing

import pytest

from examples import connect_four, pig
from icetable.core import registry
from icetable.server.store import Store
from tests.support.rooms import ManualScheduler

# A run in the background ignores Ctrl-C, and the programs that we interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def scheduler():
    return ManualScheduler()


@pytest.fixture
def example_games(monkeypatch):
    """Pig and Connect Four are registered, for one test."""
    monkeypatch.setattr(registry, "_registered", {})
    registry.register(pig.GAME)
    registry.register(connect_four.GAME)
