"""The owner's jobs, on a data folder that a server may be using."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import icetable
from icetable.cli.main import app
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.database import open_for_reading
from icetable.server.storage.store import Store
from tests.support.databases import run_sql, save_table
from tests.support.rooms import DECIDING, ManualScheduler, Page, setup_for

TWO = setup_for("icedice", None, None)
PAGE_BYTES = 4096


def admin(*words):
    result = CliRunner().invoke(app, ["admin", *map(str, words)], catch_exceptions=False)
    return result.exit_code, result.stdout


def steps_in(data, table="t"):
    with closing(Store(DataFolder(data), ManualScheduler())) as store:
        return (stored := store.load(table)) and stored.steps


@pytest.fixture
def data(tmp_path):
    """With twenty games, and no server."""
    (data := tmp_path / "data").mkdir()
    for table in ["t", *map(str, range(19))]:
        save_table(data, table, TWO, DECIDING)
    return data


def spoil(data, name):
    """Overwrite the root page of a table or an index."""
    [(page,)] = run_sql(data, "SELECT rootpage FROM sqlite_schema WHERE name = ?", name)
    with (data / "tables.sqlite").open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(b"\xff" * PAGE_BYTES)


def test_a_backup_of_a_running_server_is_one_file_with_the_latest_move(rooms, tmp_path):
    page, copy = Page(rooms.open(TWO, DECIDING)), tmp_path / "elsewhere" / "tables.sqlite"
    copy.parent.mkdir()
    for move in ("stop", None):  # the second backup replaces the first
        assert admin("backup", copy, "--data", tmp_path) == (0, f"Copied 1 game to {copy}.\n")
        move and page.play(move)
    assert list(copy.parent.iterdir()) == [copy]
    assert steps_in(copy.parent) == [*DECIDING, "stop"]


def test_a_folder_with_no_games_gives_no_empty_backup(tmp_path):
    with pytest.raises(icetable.Error, match="there are no games in"):
        admin("backup", tmp_path / "copy", "--data", tmp_path / "wrong")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["notes.txt", "tables.sqlite"])
def test_a_backup_overwrites_nothing_but_a_backup(data, name):
    (data / "notes.txt").write_text("mine")
    before = (data / name).read_bytes()
    with pytest.raises(icetable.Error, match="is not a backup"):
        admin("backup", data / name, "--data", data)
    assert (data / name).read_bytes() == before


def test_a_damaged_database_does_not_replace_a_good_backup(data, tmp_path):
    admin("backup", copy := tmp_path / "copy", "--data", data)
    before = copy.read_bytes()
    spoil(data, "by_series")
    with pytest.raises(icetable.Error, match=r"damaged|malformed"):
        admin("backup", copy, "--data", data)
    assert copy.read_bytes() == before


def test_a_restore_keeps_the_games_that_it_replaces_with_their_latest_moves(data, tmp_path):
    admin("backup", copy := tmp_path / "copy", "--data", data)
    with closing(
        sqlite3.connect(data / "tables.sqlite")
    ) as server:  # killed with a move in its log
        with server:
            server.execute("INSERT INTO steps VALUES ('t', 2, 'stop')")
        files = {path: path.read_bytes() for path in data.glob("tables.sqlite*")}
    for path, content in files.items():
        path.write_bytes(content)
    _, said = admin("restore", copy, "--data", data)
    [kept] = data.glob("*.replaced-*.sqlite")
    assert (str(kept) in said, steps_in(data)) == (True, DECIDING)
    admin("restore", kept, "--data", data)
    assert steps_in(data) == [*DECIDING, "stop"]


@pytest.mark.parametrize("content", [b"", b"my notes", None])
def test_what_is_no_backup_is_not_restored(data, tmp_path, content):
    if content is not None:
        (tmp_path / "copy").write_bytes(content)
    with pytest.raises(icetable.Error, match=r"not a database|no file"):
        admin("restore", tmp_path / "copy", "--data", data)
    assert (steps_in(data), list(data.glob("*replaced*"))) == (DECIDING, [])


def test_a_restore_waits_for_the_server_to_stop(data, store, tmp_path):
    with pytest.raises(icetable.Error, match="stop it first"):
        admin("restore", data / "tables.sqlite", "--data", tmp_path)


def test_a_check_passes_a_sound_database_and_leaves_nothing_behind(data):
    assert admin("check", "--data", data) == (0, "No damage. 20 games checked.\n")
    assert {path.name.partition("-")[0] for path in data.iterdir()} == {"tables.sqlite"}


def test_a_check_names_a_game_that_cannot_be_played(data):
    run_sql(data, "UPDATE steps SET step = 'fly' WHERE table_id = '7'")
    code, said = admin("check", "--data", data)
    assert (code, "Table 7: " in said, "Intact: 19 games." in said) == (1, True, True)


@pytest.mark.parametrize("index", ["sqlite_autoindex_tables_1", "one_next_game", "by_series"])
def test_a_check_leads_to_the_games_behind_a_damaged_index(data, index):
    spoil(data, index)
    code, said = admin("check", "--data", data)
    assert (code, "is damaged" in said, "Intact: 20 games." in said) == (1, True, True)
    salvaged = said.partition("admin restore")[2].split('"')[1]
    admin("restore", salvaged, "--data", data)
    assert (admin("check", "--data", data)[0], steps_in(data)) == (0, DECIDING)


def test_a_check_saves_what_is_left_of_a_file_that_was_cut_short(data):
    path = data / "tables.sqlite"
    path.write_bytes(path.read_bytes()[:-PAGE_BYTES])
    code, said = admin("check", "--data", data)
    assert (code, "admin restore" in said, steps_in_salvage(data)) == (1, True, DECIDING)


def steps_in_salvage(data):
    admin("restore", data / "tables.salvaged.sqlite", "--data", data)
    return steps_in(data)


def test_pruning_says_what_would_go_and_removes_only_old_finished_games_when_told(rooms, tmp_path):
    for table in ("old", "new", "unfinished", "has a new sequel"):
        page = Page(rooms.open(TWO, DECIDING, table))
        table == "unfinished" or page.send("resign", seat=0)
    page.send("again")
    recent = ("new", page.last["next_table"])
    run_sql(tmp_path, "UPDATE tables SET changed_on = '2020-01-02' WHERE id NOT IN (?, ?)", *recent)
    for flags, is_kept in (([], True), (["--yes"], False)):
        _, said = admin("prune", "--data", tmp_path, *flags)
        assert said.startswith("1 game would go, last played from 2020-01-02")
        assert (rooms.store.load("old") is not None) == is_kept
    assert run_sql(tmp_path, "SELECT count(*) FROM tables") == [(4,)]
    assert run_sql(tmp_path, "SELECT count(*) FROM steps WHERE table_id = 'old'") == [(0,)]
    admin("prune", "--data", tmp_path, "--unfinished", "--yes")
    assert rooms.store.load("unfinished") is None


def test_a_windows_shares_server_is_not_made_the_host_of_its_address(monkeypatch):
    share = PureWindowsPath(r"\\nas\games #1\tables.sqlite")
    monkeypatch.setattr(sqlite3, "connect", lambda address, **_: address)
    address = open_for_reading(SimpleNamespace(resolve=lambda: share))
    assert address == "file:////nas/games%20%231/tables.sqlite?mode=ro"
