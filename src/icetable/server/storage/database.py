"""Opening the database, and naming what is wrong when that fails."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote

from icetable.core.errors import Error
from icetable.server.storage import migrations

Database: TypeAlias = sqlite3.Connection

PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # on a Mac, the usual sync stops short of the disk
    "cache_size = -16000",  # kB: the pages that some thousand busy tables write to
    "wal_autocheckpoint = 4000",  # pages, so that each of those is copied less often
)


class StoreError(Error):
    """The data folder cannot be used, or a change could not be written to it."""


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Up to date, and with commits that survive a power cut."""
    version = version_of(path) if path.exists() else 0
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        for pragma in PRAGMAS:
            database.execute(f"PRAGMA {pragma}")
        migrations.bring_up_to_date(database, path, version)
    except sqlite3.Error:
        database.close()
        raise
    return database


def open_for_reading(path: Path) -> sqlite3.Connection:
    """It makes no file, and does not rewrite one that crashed, as an ordinary open does."""
    # Not `as_uri`, which makes a Windows share's server the URI's host. SQLite refuses that.
    location = quote(path.resolve().as_posix().removeprefix("/"), safe="/:")
    return sqlite3.connect(f"file:///{location}?mode=ro", uri=True, check_same_thread=False)


def version_of(path: Path) -> int:
    with closing(open_for_reading(path)) as database:
        return checked_version(database, path)


def checked_version(database: sqlite3.Connection, path: Path) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(migrations.MIGRATIONS):
        raise StoreError(f"cannot use {path}: a newer icetable wrote it, so upgrade this one")
    return version


def primary_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def advice_on(error: BaseException) -> str:
    """What the owner can do about a failure to read or write."""
    match primary_code(error):
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return "it is damaged, and 'icetable admin check' finds the games that are intact"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return "the games are intact, so make room on that disk or check it"
        case sqlite3.SQLITE_BUSY:
            return "close the other program that has it open"
        case _:
            return "check that this user may write there, and that the disk has room"
