import sqlite3
from contextlib import closing

import pytest

from icetable.server.store import Store, StoreError


def test_a_second_server_on_one_folder_is_refused(store, tmp_path):
    with pytest.raises(StoreError, match="another icetable is serving"):
        Store(tmp_path)


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    path = tmp_path / "tables.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="a newer icetable wrote it"):
        Store(tmp_path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "tables.sqlite"
    path.write_text("my notes")
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)
    assert path.read_text() == "my notes"
