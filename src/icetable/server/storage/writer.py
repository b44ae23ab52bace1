"""The one writer. It commits whatever has gathered, so that many moves share one wait for disk."""

import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from icetable.core.errors import Error
from icetable.server.jobs.scheduler import Scheduler
from icetable.server.storage.database import StoreError, advice_on, primary_code

Done: TypeAlias = Callable[[Error | None], None]

LOCK_PATIENCE_SECONDS = 5.0  # for another program's write lock
LOCK_RETRY_SECONDS = 0.05


class Write(NamedTuple):
    run: Callable[[sqlite3.Connection], None]
    done: Done


class Writer:
    """Statements run on the event loop, where they take microseconds, and commits on a thread.

    On the thread, each statement would wait its turn for the GIL.
    """

    def __init__(self, database: sqlite3.Connection, scheduler: Scheduler) -> None:
        self._database, self._scheduler = database, scheduler
        self._waiting: list[Write] = []
        self._is_busy = False
        self.trouble = ""
        """Why the last commit failed, if it did."""
        database.execute("PRAGMA busy_timeout = 0")

    def submit(self, write: Write) -> None:
        """`done` is called once it is on disk, or with the reason that nothing was written."""
        self._waiting.append(write)
        if not self._is_busy:
            self._is_busy = True
            self._scheduler.soon(self._begin)

    def _begin(self, waited: float = 0) -> None:
        try:
            self._database.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if primary_code(error) == sqlite3.SQLITE_BUSY and waited < LOCK_PATIENCE_SECONDS:
                retry = partial(self._begin, waited + LOCK_RETRY_SECONDS)
                self._scheduler.later(LOCK_RETRY_SECONDS, retry)
            else:
                self._fail(self._take_batch(), error)
            return
        batch = self._take_batch()
        try:
            refusals = list(map(self._run, batch))
        except sqlite3.Error as error:
            self._fail(batch, error)
        else:
            self._scheduler.on_disk(
                self._database.commit, partial(self._committed, batch, refusals)
            )

    def _take_batch(self) -> list[Write]:
        batch, self._waiting = self._waiting, []
        return batch

    def _run(self, write: Write) -> Error | None:
        """One that fails leaves the others alone, unless SQLite has ended the transaction."""
        refusal = None
        self._database.execute("SAVEPOINT write")
        try:
            write.run(self._database)
        except (Error, sqlite3.Error) as error:
            if not self._database.in_transaction:
                raise
            self._database.execute("ROLLBACK TO write")
            refusal = error if isinstance(error, Error) else self._reported(error)
        self._database.execute("RELEASE write")
        return refusal

    def _committed(
        self, batch: list[Write], refusals: list[Error | None], commit: Future[None]
    ) -> None:
        if error := commit.exception():
            self._fail(batch, error)
            return
        if not any(refusals):
            self.trouble = ""
        self._finish(batch, refusals)

    def _fail(self, batch: list[Write], error: BaseException) -> None:
        with suppress(sqlite3.Error):
            self._database.rollback()
        self._finish(batch, [self._reported(error)] * len(batch))

    def _finish(self, batch: list[Write], refusals: list[Error | None]) -> None:
        self._is_busy = bool(self._waiting)
        if self._is_busy:
            self._scheduler.soon(self._begin)
        for write, refusal in zip(batch, refusals, strict=True):
            self._scheduler.soon(partial(write.done, refusal))

    def _reported(self, error: BaseException) -> Error:
        if self.trouble != str(error):
            self.trouble = str(error)
            words = "Games cannot be saved to the database (%s): %s."
            logging.getLogger("icetable").error(words, error, advice_on(error))
        return StoreError(f"the game could not be saved ({error}), so nothing changed")
