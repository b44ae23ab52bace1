"""Tables on disk, in SQLite. A game is its header and an append-only list of rows."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel

from icetable.core.errors import Error
from icetable.server import limits
from icetable.server.forms import Pace
from icetable.server.header import Header
from icetable.server.protocol import Best
from icetable.server.schema import connect
from icetable.server.timekeeper import SavedClock

UNDO = "# undo to "  # and the steps that are left. It is a comment, so no game has such a step
ADD_TABLE = """
INSERT INTO tables (id, header, pace, follows, seated_on) VALUES (?, ?, ?, ?, date('now'))
"""
ADD_ROW = "INSERT INTO steps VALUES (?, ?, ?)"
SET_CLOCK = "UPDATE tables SET clock = ? WHERE id = ?"
ADD_RESULT = """
INSERT INTO solo_results VALUES (:table, :league, :name, :score, :turns, :seconds, :day, :hinted)
"""
# Equal scores rank by the time used where there is a clock, and otherwise by the turns.
BESTS = """
SELECT name, score, turns, seconds, day, hinted, table_id = ? AS is_this_game FROM solo_results
WHERE league = ? ORDER BY score DESC, hinted, seconds, turns, rowid LIMIT 5
"""
# A table that has begun loses its date, so that no later sweep looks at it.
SPARE_THE_BEGUN = """
UPDATE tables SET seated_on = NULL
WHERE seated_on < date('now', ?) AND EXISTS (SELECT 1 FROM steps WHERE table_id = id)
"""
ABANDONED = "SELECT id FROM tables WHERE seated_on < date('now', ?)"


class StoreError(Error):
    """The data folder cannot be used, or a change could not be written to it."""


class SavedTable(BaseModel, frozen=True):
    id: str
    header: Header
    pace: Pace
    clock: SavedClock
    steps: list[str]  # less those that were taken back
    revision: int  # the rows: one for each step, and one for each undo


class Store:
    """One server's data folder. A write has survived a crash of the process once it returns."""

    def __init__(self, folder: Path) -> None:
        path = folder / "tables.sqlite"
        self._lock = FileLock(folder / "server.lock", blocking=False, thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self._database = connect(path)
            self._tables: int = self._database.execute("SELECT count(*) FROM tables").fetchone()[0]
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

    def add_table(
        self, table: str, header: Header, steps: Sequence[str] = (), follows: str | None = None
    ) -> None:
        if self._tables >= limits.MOST_TABLES:
            raise limits.LimitReached(f"this server keeps at most {limits.MOST_TABLES:,} games")
        with self._writing() as database:
            database.execute(ADD_TABLE, (table, header.model_dump_json(), header.pace, follows))
            database.executemany(ADD_ROW, ((table, *row) for row in enumerate(steps)))
        self._tables += 1

    def add_step(
        self,
        table: str,
        revision: int,
        step: str,
        clock: SavedClock | None = None,
        result: tuple[str, Best] | None = None,
    ) -> None:
        """With the clock as it stood, and for a solo game's last step its league and result."""
        with self._writing() as database:
            database.execute(ADD_ROW, (table, revision, step))
            if clock:
                database.execute(SET_CLOCK, (clock.model_dump_json(), table))
            if result:
                row = {"table": table, "league": result[0], **result[1].model_dump()}
                database.execute(ADD_RESULT, row)

    def add_undo(self, table: str, revision: int, steps_left: int) -> None:
        self.add_step(table, revision, f"{UNDO}{steps_left}")

    def set_header(self, table: str, header: Header) -> None:
        with self._writing() as database:
            change = "UPDATE tables SET header = ?, seated_on = date('now') WHERE id = ?"
            database.execute(change, (header.model_dump_json(), table))

    def set_pace(self, table: str, pace: Pace) -> None:
        with self._writing() as database:
            database.execute("UPDATE tables SET pace = ? WHERE id = ?", (pace, table))

    def set_clock(self, table: str, clock: SavedClock) -> None:
        with self._writing() as database:
            database.execute(SET_CLOCK, (clock.model_dump_json(), table))

    def delete_abandoned(self, in_use: Collection[str]) -> None:
        """Only tables with no step at all."""
        with self._writing() as database:
            age = [f"-{limits.ABANDONED_DAYS} days"]
            database.execute(SPARE_THE_BEGUN, age)
            found = database.execute(ABANDONED, age)
            unused = [(table,) for (table,) in found if table not in in_use]
            database.executemany("DELETE FROM tables WHERE id = ?", unused)
        self._tables -= len(unused)

    def load(self, table: str) -> SavedTable | None:
        found = self._read("SELECT * FROM tables WHERE id = ?", table)
        if not found:
            return None
        rows = self._read("SELECT step FROM steps WHERE table_id = ? ORDER BY number", table)
        try:
            return SavedTable(
                id=table,
                header=Header.model_validate_json(found[0]["header"]),
                pace=found[0]["pace"],
                clock=SavedClock.model_validate_json(found[0]["clock"] or "{}"),
                steps=standing_steps([str(step) for (step,) in rows]),
                revision=len(rows),
            )
        except ValueError:
            raise StoreError("this table's saved game is damaged, and cannot be read") from None

    def next_table(self, table: str) -> str | None:
        found = self._read("SELECT id FROM tables WHERE follows = ?", table)
        return found[0]["id"] if found else None

    def bests(self, league: str, table: str) -> list[Best]:
        return [Best(**row) for row in self._read(BESTS, table, league)]

    def _read(self, query: str, *values: str) -> list[sqlite3.Row]:
        try:
            with closing(self._database.execute(query, values)) as rows:
                return rows.fetchall()
        except sqlite3.Error as error:
            raise StoreError(f"this table's saved game cannot be read ({error})") from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._database:
                yield self._database
        except sqlite3.Error as error:
            raise StoreError(f"the game could not be saved ({error}), so nothing changed") from None


def standing_steps(rows: list[str]) -> list[str]:
    steps: list[str] = []
    for row in rows:
        if row.startswith(UNDO):
            del steps[int(row.removeprefix(UNDO)) :]
        else:
            steps.append(row)
    return steps
