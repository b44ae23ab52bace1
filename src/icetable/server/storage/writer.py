"""The one writer. It commits whatever has gathered, so that many moves share one wait for disk."""

import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, TypeAlias

from icetable.core.errors import Error
from icetable.server.jobs.scheduler import Scheduler
from icetable.server.storage import queries
from icetable.server.storage.database import StoreError, advice_on, primary_code
from icetable.table.rows import Rows

Done: TypeAlias = Callable[[Error | None], None]

GATHERING_SECONDS = 0.008  # before a commit on a busy server, so that more moves share it
STALE = "this table was changed elsewhere: reload the page"


class Write(NamedTuple):
    what: Rows | Callable[[sqlite3.Connection], None]
    done: Done


Outcomes: TypeAlias = list[tuple[Write, Error | None]]


class Writer:
    def __init__(self, database: sqlite3.Connection, scheduler: Scheduler) -> None:
        self._database, self._scheduler = database, scheduler
        self._waiting: deque[Write] = deque()
        self._is_busy = self._was_shared = False
        self.trouble = ""
        """Why the last commit failed, if it did."""

    def submit(self, write: Write) -> None:
        """`done` is called once it is on disk, or with the reason that nothing was written."""
        self._waiting.append(write)
        self._start()

    def _start(self) -> None:
        if self._waiting and not self._is_busy:
            self._is_busy = True
            self._scheduler.on_disk(self._commit_waiting, self._committed)

    def _committed(self, outcomes: Future[Outcomes]) -> None:
        self._is_busy = False
        self._start()
        for write, refusal in outcomes.result():
            self._scheduler.soon(partial(write.done, refusal))

    # The rest runs on the disk's thread.

    def _commit_waiting(self) -> Outcomes:
        if self._was_shared:
            time.sleep(GATHERING_SECONDS)
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        self._was_shared = len(batch) > 1
        return self._commit(batch)

    def _commit(self, batch: list[Write]) -> Outcomes:
        try:
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                changes = [what for what, _ in batch if isinstance(what, Rows)]
                stored = queries.add_rows(database, changes)
                for what, _ in batch:
                    if not isinstance(what, Rows):
                        what(database)
        except (sqlite3.Error, ValueError) as error:
            if len(batch) > 1 and primary_code(error) != sqlite3.SQLITE_BUSY:
                return [outcome for write in batch for outcome in self._commit([write])]
            return [(write, self._reported(error)) for write in batch]
        self.trouble = ""
        is_stored = iter(stored)
        return [
            (
                write,
                StoreError(STALE) if isinstance(write.what, Rows) and not next(is_stored) else None,
            )
            for write in batch
        ]

    def _reported(self, error: Exception) -> Error:
        if self.trouble != str(error):
            self.trouble = str(error)
            words = "Games cannot be saved to the database (%s): %s."
            logging.getLogger("icetable").error(words, error, advice_on(error))
        return StoreError(f"the game could not be saved ({error}), so nothing changed")
