"""Finding damage, and saving the games that it has spared."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from icetable.core.errors import Error
from icetable.server.storage import queries
from icetable.server.storage.backup import draft_for
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.database import StoreError, checked_version, open_for_reading
from icetable.server.storage.migrations import migrate
from icetable.table.rows import RulesChanged, rebuild

MOST_FAULTS = 5  # that SQLite is asked for
MOST_UNREADABLE_ROWS = 10_000  # in a row, before the search for more gives up
TABLES_WITH_ROW_IDS = """
SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE '%WITHOUT ROWID'
"""


@dataclass
class Findings:
    faults: list[str] = field(default_factory=list)
    """Of the file itself."""
    intact: int = 0
    damaged: dict[str, str] = field(default_factory=dict)
    """What is wrong with each table that cannot be played."""
    salvaged: Path | None = None
    """If the file is damaged: a sound one, with all that could be read."""


def check(folder: DataFolder) -> Findings:
    """It only reads the database, so a server may be running."""
    path, findings = folder.existing_database(), Findings()
    salvaged = path.with_suffix(".salvaged.sqlite")
    with draft_for(salvaged) as draft:
        try:
            with closing(open_for_reading(path)) as source, closing(sqlite3.connect(draft)) as copy:
                findings.faults = faults_in(source)
                source.execute("PRAGMA writable_schema = ON")  # or a cut-short file is all refused
                source.execute("BEGIN")
                copy_readable(source, copy, checked_version(source, path), findings)
                replay_all(copy, findings)
        except sqlite3.Error as error:
            findings.faults = findings.faults or [str(error)]
            return findings
        if findings.faults and findings.intact:
            findings.salvaged = draft.replace(salvaged)
    return findings


def faults_in(database: sqlite3.Connection) -> list[str]:
    try:
        found = [line for (line,) in database.execute(f"PRAGMA integrity_check({MOST_FAULTS})")]
    except sqlite3.DatabaseError as error:
        return [str(error)]
    return [] if found == ["ok"] else found


def copy_readable(
    source: sqlite3.Connection, copy: sqlite3.Connection, version: int, findings: Findings
) -> None:
    """By row ids and by each game's key, so that a damaged index is never used."""
    if not version:
        raise sqlite3.DatabaseError("it is not a database of icetable's")
    migrate(copy, 0, version)
    with copy:
        for (name,) in copy.execute(TABLES_WITH_ROW_IDS).fetchall():
            for row in readable_rows(source, name):
                insert(copy, name, row)
        for (table,) in copy.execute("SELECT id FROM tables").fetchall():
            try:
                for row in source.execute("SELECT * FROM steps WHERE table_id = ?", [table]):
                    insert(copy, "steps", row)
            except sqlite3.DatabaseError:
                findings.damaged[table] = "some of its steps cannot be read"
    migrate(copy, version)
    with copy:
        copy.execute("INSERT OR IGNORE INTO unsettled SELECT id FROM tables WHERE result IS NULL")


def readable_rows(database: sqlite3.Connection, name: str) -> Iterator[tuple[object, ...]]:
    """Those beyond a damaged page too."""
    query = f"SELECT rowid, * FROM {name} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    place, failures = 1, 0
    while failures < MOST_UNREADABLE_ROWS:
        try:
            found = database.execute(query, [place]).fetchall()
        except sqlite3.DatabaseError:
            place, failures = place + 1, failures + 1
            continue
        if not found:
            return
        place, failures = max(found[0][0], place) + 1, 0
        yield found[0][1:]


def insert(database: sqlite3.Connection, name: str, row: tuple[object, ...]) -> None:
    with suppress(sqlite3.IntegrityError):  # a row that damage has made nonsense of
        database.execute(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", row)


def replay_all(database: sqlite3.Connection, findings: Findings) -> None:
    for (table,) in database.execute("SELECT id FROM tables").fetchall():
        try:
            stored = queries.read_table(database, table)
            if stored is None:
                raise StoreError("it cannot be found")
            with suppress(*([RulesChanged] if stored.result else [])):  # its result stands
                rebuild(stored)
        except Error as error:
            findings.damaged.setdefault(table, str(error))
        findings.intact += table not in findings.damaged
