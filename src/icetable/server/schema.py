"""The database's schema, as the steps that build it. A released step is never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = (
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        header TEXT NOT NULL,
        pace TEXT NOT NULL,
        clock TEXT
    );
    CREATE TABLE steps (
        table_id TEXT NOT NULL REFERENCES tables,
        number INTEGER NOT NULL,
        step TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE solo_results (
        table_id TEXT PRIMARY KEY REFERENCES tables,
        league TEXT NOT NULL,
        name TEXT NOT NULL,
        score INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        seconds REAL,
        day TEXT NOT NULL
    );
    CREATE INDEX best_first ON solo_results (league, score DESC, seconds, turns);
    """,
    """
    ALTER TABLE tables ADD COLUMN follows TEXT REFERENCES tables;
    CREATE UNIQUE INDEX one_next_game ON tables (follows);
    ALTER TABLE tables ADD COLUMN seated_on TEXT;
    UPDATE tables SET seated_on = date('now');
    CREATE INDEX oldest_first ON tables (seated_on);
    ALTER TABLE solo_results ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
    """,
)


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, and bring it up to date."""
    version = version_of(path)
    if version > len(MIGRATIONS):
        raise sqlite3.DatabaseError("a newer icetable wrote it")
    # Only the event loop uses it, but that need not be the thread that opens it.
    database = sqlite3.connect(path, check_same_thread=False)
    try:
        database.row_factory = sqlite3.Row
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        if version < len(MIGRATIONS):
            migrate(database, path, version)
    except sqlite3.Error:
        database.close()
        raise
    return database


def version_of(path: Path) -> int:
    """Read without writing: an ordinary open rewrites a database that crashed."""
    if not path.exists():
        return 0
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
        return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection, path: Path, version: int) -> None:
    """All the way or not at all, and with a copy left for the release that wrote it."""
    if version:
        with closing(sqlite3.connect(path.with_suffix(f".v{version}.sqlite"))) as copy:
            database.backup(copy)
    steps = "".join(MIGRATIONS[version:])
    database.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;")
