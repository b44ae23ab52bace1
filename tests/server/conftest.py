from contextlib import closing

import pytest

from icetable.server.store import Store
from tests.server.rooms import ManualScheduler


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def scheduler():
    return ManualScheduler()
