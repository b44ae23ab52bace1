import sqlite3
from contextlib import closing

import pytest

from icetable.server import schema
from icetable.server.schema import MIGRATIONS, version_of
from icetable.server.seating import seat_players
from icetable.server.store import Store, StoreError
from tests.support.rooms import DECIDING, save_table, setup_for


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


def test_an_older_database_is_copied_and_then_brought_up_to_date(tmp_path):
    header = seat_players(setup_for("icedice", None, None), "").model_dump_json()
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database, database:
        database.executescript(f"{MIGRATIONS[0]} PRAGMA user_version = 1;")
        database.execute("INSERT INTO tables VALUES ('t', ?, 'fast', NULL)", [header])
        database.executemany("INSERT INTO steps VALUES ('t', ?, ?)", enumerate(DECIDING))
    with closing(Store(tmp_path)) as store:
        assert (store.load("t").steps, store.next_table("t")) == (DECIDING, None)
    assert version_of(tmp_path / "tables.sqlite") == len(MIGRATIONS)
    assert version_of(tmp_path / "tables.v1.sqlite") == 1


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    Store(tmp_path).close()
    monkeypatch.setattr(schema, "MIGRATIONS", (*MIGRATIONS, "DROP TABLE steps; nonsense;"))
    with pytest.raises(StoreError, match="syntax error"):
        Store(tmp_path)
    monkeypatch.undo()
    with closing(Store(tmp_path)) as store:
        save_table(store, "t", setup_for("icedice", None, None), DECIDING)
        assert store.load("t").steps == DECIDING


def test_a_backup_of_a_running_server_holds_every_step(store, tmp_path):
    save_table(store, "t", setup_for("icedice", None, None), DECIDING)
    (tmp_path / "copy").mkdir()
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        database.execute("VACUUM INTO ?", [str(tmp_path / "copy" / "tables.sqlite")])
    with closing(Store(tmp_path / "copy")) as copy:
        assert copy.load("t") == store.load("t")
