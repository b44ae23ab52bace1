import json
import sqlite3
from contextlib import closing

import pytest

from icetable.server.storage import migrations
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.database import StoreError, version_of
from icetable.server.storage.migrations import MIGRATIONS, migrate
from icetable.server.storage.store import Store
from icetable.table.requests import MakeMove
from tests.support.databases import run_sql, save_table
from tests.support.rooms import DECIDING, Page, setup_for, stored_table

TWO = setup_for("icedice", None, None)
STOP = MakeMove(revision=2, move="stop")


@pytest.fixture
def open_store(tmp_path, scheduler):
    return lambda: closing(Store(DataFolder(tmp_path), scheduler))


def test_a_commit_waits_for_the_disk(store):
    full = 2
    assert store._writer._database.execute("PRAGMA synchronous").fetchall() == [(full,)]


def test_moves_that_have_gathered_share_a_commit_and_a_stale_one_fails_alone(rooms, tmp_path):
    pages = [Page(rooms.open(TWO, DECIDING, table)) for table in "abc"]
    run_sql(tmp_path, "UPDATE tables SET version = 7 WHERE id = 'b'")
    commits = rooms.scheduler.commits
    for page in pages:
        page.room.handle(page.page, STOP)
    rooms.scheduler.flush()
    assert rooms.scheduler.commits == commits + 1
    assert [len(rooms.store.load(table).steps) for table in "abc"] == [3, 2, 3]
    assert "changed elsewhere" in pages[1].last["refusal"]


def test_a_result_is_stored_in_the_commit_of_its_last_step(rooms):
    page = Page(rooms.open(TWO, DECIDING))
    commits = rooms.scheduler.commits
    page.send("resign", seat=0)
    result = rooms.store.load("t").result
    assert (result.winners, result.ending) == ((1,), "Player 1 resigned.")
    assert rooms.scheduler.commits == commits + 1


def test_another_programs_lock_refuses_the_move_and_the_owner_is_told(rooms, tmp_path, caplog):
    page = Page(rooms.open(TWO, DECIDING))
    rooms.store._writer._database.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "database is locked" in page.play("stop")
        assert (rooms.store.trouble, Page(page.room).last["revision"]) == ("database is locked", 2)
    assert "close the other program" in caplog.text
    assert (page.play("stop"), rooms.store.trouble) == ("", "")


def test_one_write_that_fails_leaves_the_others_of_its_commit_alone(rooms):
    page, outcomes = Page(rooms.open(TWO, DECIDING)), []
    rooms.store.add_table(stored_table(TWO), outcomes.append)  # its id is taken
    assert page.play("stop") == ""
    assert ("UNIQUE" in str(outcomes), rooms.store.load("t").steps[-1]) == (True, "stop")


def test_a_second_server_on_one_folder_is_refused(store, open_store):
    with pytest.raises(StoreError, match="another icetable is serving"):
        open_store()


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path, open_store):
    path = tmp_path / "tables.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="a newer icetable wrote it"):
        open_store()
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, open_store):
    path = tmp_path / "tables.sqlite"
    path.write_text("my notes")
    with pytest.raises(StoreError, match=r"not a database.*icetable admin check"):
        open_store()
    assert path.read_text() == "my notes"


def test_the_first_database_is_copied_and_then_brought_up_to_date(tmp_path, open_store):
    seats = [{"player": {"name": name}, "holder": "host"} for name in ("Ada", "Bo")]
    header = {"game": "icedice", "options": {}, "settings": {}, "day": "2026-01-01", "seats": seats}
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        migrate(database, 0, 1)
        with database:
            tables = [("t", json.dumps(header)), ("garbled", "{")]
            database.executemany("INSERT INTO tables VALUES (?, ?, 'fast', NULL)", tables)
            database.executemany("INSERT INTO steps VALUES ('t', ?, ?)", enumerate(DECIDING))
    with open_store() as store:
        stored = store.load("t")
    assert (stored.steps, stored.config.names, stored.config.pace) == (
        DECIDING,
        ["Ada", "Bo"],
        "fast",
    )
    assert version_of(tmp_path / "tables.sqlite") == len(MIGRATIONS)
    assert version_of(tmp_path / "tables.v1.sqlite") == 1


def test_a_migration_that_fails_changes_nothing(tmp_path, open_store, monkeypatch):
    save_table(tmp_path, "t", TWO, DECIDING)
    monkeypatch.setattr(migrations, "MIGRATIONS", (*MIGRATIONS, ("DROP TABLE steps", "nonsense")))
    with pytest.raises(StoreError, match="syntax error"):
        open_store()
    monkeypatch.undo()
    with open_store() as store:
        assert store.load("t").steps == DECIDING


def test_a_game_that_has_lost_a_step_is_damaged_and_not_another_game(rooms, tmp_path):
    rooms.save(TWO, [*DECIDING, "stop", "# undo to 2", "roll"])
    run_sql(tmp_path, "DELETE FROM steps WHERE number = 3")
    with pytest.raises(StoreError, match="damaged"):
        rooms.store.load("t")
