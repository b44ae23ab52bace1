"""A running server's tables on disk."""

import sqlite3
import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from icetable.server import limits
from icetable.server.jobs.scheduler import Scheduler
from icetable.server.storage import queries, settings
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.database import (
    StoreError,
    advice_on,
    open_for_reading,
    open_for_writing,
)
from icetable.server.storage.writer import Done, Write, Writer
from icetable.table.results import SoloScore
from icetable.table.rows import Rows, StoredTable

T = TypeVar("T")
A = ParamSpec("A")


class Store:
    """A write calls `done` once it would survive a power cut. Any thread may read."""

    def __init__(self, folder: DataFolder, scheduler: Scheduler) -> None:
        with ExitStack() as stack:
            stack.enter_context(folder.locked())
            try:
                writing = stack.enter_context(closing(open_for_writing(folder.database)))
                self.table_count = queries.table_count(writing)
                self.server_id = settings.server_id(writing)
                self.dice_secret = settings.dice_secret(writing)
            except (OSError, sqlite3.Error) as error:
                cause = f"cannot use {folder.database} ({error})"
                raise StoreError(f"{cause}: {advice_on(error)}") from None
            self._writer = Writer(writing, scheduler)
            self._resources = stack.pop_all()
        self._path, self._threads = folder.database, threading.local()

    def close(self) -> None:
        """The writer's connection closes last, and so moves the recent steps into the file."""
        self._resources.close()

    @property
    def trouble(self) -> str:
        return self._writer.trouble

    def add_table(self, table: StoredTable, done: Done) -> None:
        self.count_new_tables(1)
        self.write(partial(queries.add_table, table=table), done)

    def add_rows(self, rows: Rows, done: Done) -> None:
        """Only if the table still has the version that they were made from."""
        if rows.new_table:
            self.count_new_tables(1)
        self._writer.submit(Write(rows, done))

    def write(self, change: Callable[[sqlite3.Connection], None], done: Done) -> None:
        """Any function of this package that writes: wholly, or not at all."""
        self._writer.submit(Write(change, done))

    def delete_abandoned(self, open_series: Collection[str]) -> None:
        """Only tables with no step at all. If that fails, they can wait."""

        def delete(database: sqlite3.Connection) -> None:
            found = queries.never_begun(database, limits.ABANDONED_DAYS)
            unused = [table for table, series in found.items() if series not in open_series]
            queries.delete_tables(database, unused)
            self.table_count = queries.table_count(database)

        self.write(delete, lambda _: None)

    def outline(self, table: str) -> queries.Outline | None:
        return self.read(queries.read_outline, table)

    def load(self, table: str) -> StoredTable | None:
        return self.read(queries.read_table, table)

    def bests(self, category: str) -> dict[str, SoloScore]:
        return self.read(queries.bests, category)

    def unsettled(self) -> list[str]:
        """The migrated tables that may be over, and have no stored result."""
        return self.read(queries.unsettled)

    def count_new_tables(self, count: int) -> None:
        if self.table_count + count > limits.MOST_TABLES:
            raise limits.LimitReached(f"this server keeps at most {limits.MOST_TABLES:,} games")
        self.table_count += count

    def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, A], T],
        *arguments: A.args,
        **keywords: A.kwargs,
    ) -> T:
        """Any function of this package that only reads."""
        try:
            if not hasattr(self._threads, "database"):
                opened = closing(open_for_reading(self._path))
                self._threads.database = self._resources.enter_context(opened)
            return query(self._threads.database, *arguments, **keywords)
        except sqlite3.Error as error:
            raise StoreError(f"the saved games cannot be read ({error})") from None
