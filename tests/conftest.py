import os
import signal
from contextlib import closing

import pytest

from examples import connect_four, pig
from icetable.core import registry as games
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.store import Store
from tests.support.rooms import ManualScheduler, Registry, Rooms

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
def store(tmp_path, scheduler):
    with closing(Store(DataFolder(tmp_path), scheduler)) as store:
        yield store


@pytest.fixture
def rooms(store, scheduler):
    return Rooms(store, scheduler)


@pytest.fixture
def registry(rooms):
    with closing(Registry(rooms)) as registry:
        yield registry


@pytest.fixture
def scheduler():
    return ManualScheduler()


@pytest.fixture
def example_games(monkeypatch):
    """Pig and Connect Four are registered, for one test."""
    monkeypatch.setattr(games, "_registered", {})
    games.register(pig.GAME)
    games.register(connect_four.GAME)
