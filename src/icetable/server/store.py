"""Tables on disk, in SQLite. A game is its header and an append-only list of steps."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from icetable.core.errors import Error
from icetable.server.protocol import Best, Pace
from icetable.server.seating import Header
from icetable.server.timekeeper import SavedClock

SCHEMA_VERSION = 1
SCHEMA = f"""
BEGIN;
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
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
SET_CLOCK = "UPDATE tables SET clock = ? WHERE id = ?"
ADD_RESULT = (
    "INSERT INTO solo_results VALUES (:table, :league, :name, :score, :turns, :seconds, :day)"
)
# Equal scores rank by the time used where there is a clock, and otherwise by the turns.
BESTS = """
SELECT name, score, turns, seconds, day, table_id = ? AS is_this_game FROM solo_results
WHERE league = ? ORDER BY score DESC, seconds, turns, rowid LIMIT 5
"""


class StoreError(Error):
    """The data folder cannot be used, or a change could not be written to it."""


@dataclass(frozen=True)
class SavedTable:
    id: str
    header: Header
    pace: Pace
    clock: SavedClock
    steps: list[str]


class Store:
    """One server's data folder. A write has survived a crash of the process once it returns."""

    def __init__(self, folder: Path) -> None:
        path = folder / "tables.sqlite"
        self._lock = FileLock(folder / "server.lock", blocking=False, thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self._database = connect(path)
        except Timeout:
            raise StoreError(
                f"another icetable is serving from {folder}: use that one, or pass --data DIR"
            ) from None
        except (OSError, sqlite3.Error) as error:
            self._lock.release()
            raise StoreError(f"cannot use {path} ({error}): pass another --data DIR") from None

    def close(self) -> None:
        self._database.close()
        self._lock.release()

    def add_table(self, table: str, header: Header) -> None:
        with self._writing() as database:
            row = table, header.model_dump_json(), header.setup.pace
            database.execute("INSERT INTO tables (id, header, pace) VALUES (?, ?, ?)", row)

    def add_step(
        self,
        table: str,
        number: int,
        step: str,
        clock: SavedClock | None = None,
        result: tuple[str, Best] | None = None,
    ) -> None:
        """With the clock as it stood, and for a solo game's last step its league and result."""
        with self._writing() as database:
            database.execute("INSERT INTO steps VALUES (?, ?, ?)", (table, number, step))
            if clock:
                database.execute(SET_CLOCK, (clock.model_dump_json(), table))
            if result:
                row = {"table": table, "league": result[0], **result[1].model_dump()}
                database.execute(ADD_RESULT, row)

    def set_pace(self, table: str, pace: Pace) -> None:
        with self._writing() as database:
            database.execute("UPDATE tables SET pace = ? WHERE id = ?", (pace, table))

    def set_clock(self, table: str, clock: SavedClock) -> None:
        with self._writing() as database:
            database.execute(SET_CLOCK, (clock.model_dump_json(), table))

    def load(self, table: str) -> SavedTable | None:
        read = self._database.execute
        row = read("SELECT * FROM tables WHERE id = ?", (table,)).fetchone()
        if row is None:
            return None
        steps = read("SELECT step FROM steps WHERE table_id = ? ORDER BY number", (table,))
        return SavedTable(
            table,
            Header.model_validate_json(row["header"]),
            row["pace"],
            SavedClock.model_validate_json(row["clock"] or "{}"),
            [step for (step,) in steps],
        )

    def bests(self, league: str, table: str) -> list[Best]:
        return [Best(**row) for row in self._database.execute(BESTS, (table, league))]

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._database:
                yield self._database
        except sqlite3.Error as error:
            raise StoreError(f"the game could not be saved ({error}), so nothing changed") from None


def connect(path: Path) -> sqlite3.Connection:
    version = version_of(path)
    if version > SCHEMA_VERSION:
        raise sqlite3.DatabaseError("a newer icetable wrote it")
    # Only the event loop uses it, but that need not be the thread that opens it.
    database = sqlite3.connect(path, check_same_thread=False)
    database.row_factory = sqlite3.Row
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    if version == 0:
        database.executescript(SCHEMA)
    return database


def version_of(path: Path) -> int:
    """Read without writing: an ordinary open rewrites a database that crashed."""
    if not path.exists():
        return 0
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
        return int(database.execute("PRAGMA user_version").fetchone()[0])
