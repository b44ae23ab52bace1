"""A Dask cluster as a pool. Each of its threads drives a worker process, as a local thread does."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from importlib import metadata
from threading import Lock
from typing import Any
from uuid import uuid4

from icetable.core.errors import Error
from icetable.core.extras import require
from icetable.core.text.words import one_line, quoted
from icetable.lab.crew import Chunk, Crew
from icetable.lab.job import Job
from icetable.lab.pools import Awaited
from icetable.lab.version import Version
from icetable.lab.worker import WorkerError

CONNECT_SECONDS = 10.0
NO_WORKERS_SECONDS = 60.0
POLL_SECONDS = 1.0
HUSHED_LOGS = ("distributed", "distributed.client")  # a traceback for each error that we explain
ABANDONED_SECONDS = 60 * 60.0  # after which the idle workers of a run that crashed are ended


class DaskPool:
    def __init__(self, job: Job, version: Version, address: str) -> None:
        self._distributed = require("distributed", "cluster")
        self._address, self._run = address, uuid4().hex
        self._order = (self._run, job, version)
        self._counted_at = self._staffed_at = time.monotonic()
        self._slots = 0
        self._log_levels = {log: log.level for log in map(logging.getLogger, HUSHED_LOGS)}
        for log in self._log_levels:
            log.setLevel(logging.CRITICAL)
        self._client: Any = None
        try:
            self._connect()
            self._check_workers()
        except BaseException:
            self.close()
            raise

    @property
    def slots(self) -> int:
        if time.monotonic() - self._counted_at > POLL_SECONDS:
            self._count_threads()
        return max(self._slots, 1)

    def submit(self, numbers: range) -> Awaited:
        key = f"icetable-{self._run}-{numbers.start}"
        task = partial(play, *self._order, numbers)  # whole, or Dask takes the job's tuples apart
        try:
            # The earliest first, as rows are written in order.
            future = self._client.submit(task, key=key, priority=-numbers.start)
        except Exception as error:
            raise self._lost() from error
        return partial(self._result, future)

    def close(self) -> None:
        if self._client is not None:
            if self._client.status == "running":
                with suppress(Exception):
                    self._client.run(dismiss, self._run, callback_timeout=CONNECT_SECONDS)
            with suppress(Exception):
                self._client.close(timeout=CONNECT_SECONDS)
        for log, level in self._log_levels.items():
            log.setLevel(level)

    def _connect(self) -> None:
        try:
            # Checked first, because a Client with a malformed address hangs as Python exits.
            self._distributed.comm.get_address_host_port(self._address)
            self._client = self._distributed.Client(
                self._address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except OSError:
            raise Error(
                f"cannot reach a Dask scheduler at {quoted(self._address)}: "
                "check the address, and that 'dask scheduler' is running there"
            ) from None
        except Exception as error:
            raise Error(
                f"cannot use {quoted(self._address)} as a Dask scheduler, whose address looks like "
                f"tcp://127.0.0.1:8786: {one_line(str(error))}"
            ) from error
        while not self._count_threads():
            time.sleep(POLL_SECONDS / 4)

    def _check_workers(self) -> None:
        """Now, and not after hours. One that joins later is checked before its first game."""
        # The standard library first, since our own functions cannot arrive where we are missing.
        for address, found in self._on_all(metadata.version, "icetable"):
            if isinstance(found, metadata.PackageNotFoundError):
                raise Error(f"the worker at {address} has no icetable: install it there")
        for address, found in self._on_all(check, *self._order):
            if isinstance(found, WorkerError):
                raise Error(f"the worker at {address} {found}")
            if isinstance(found, Exception) and not isinstance(found, OSError):  # it only left
                raise Error(
                    f"the worker at {address} cannot take the job, and may have another version "
                    f"of icetable: {one_line(repr(found))}"
                )

    def _on_all(self, *call: object) -> list[tuple[str, object]]:
        try:
            return sorted(self._client.run(*call, on_error="return").items())
        except OSError as error:
            raise self._lost() from error

    def _count_threads(self) -> int:
        if self._client.status != "running":
            raise self._lost()
        try:
            self._slots = sum(self._client.nthreads().values())
        except Exception as error:
            raise self._lost() from error
        self._counted_at = time.monotonic()
        if self._slots:
            self._staffed_at = self._counted_at
        elif self._counted_at - self._staffed_at > NO_WORKERS_SECONDS:
            raise Error(
                f"the scheduler at {quoted(self._address)} has had no workers for "
                f"{NO_WORKERS_SECONDS:g} s: start some with 'dask worker ADDRESS'"
            )
        return self._slots

    def _result(self, future: Any) -> Chunk:
        while True:
            try:
                chunk: Chunk = future.result(timeout=POLL_SECONDS)
            except TimeoutError:
                self._count_threads()
            except Error:
                raise
            except Exception as error:
                self._count_threads()
                raise Error(f"the cluster failed: {one_line(repr(error))}") from error
            else:
                future.release()
                return chunk

    def _lost(self) -> Error:
        return Error(f"lost the Dask scheduler at {quoted(self._address)}")


# What follows runs on the cluster.

_crews: dict[str, tuple[Crew, float]] = {}  # by run, with when each was last asked for
_lock = Lock()


def crew_for(run: str, job: Job, version: Version) -> Crew:
    with _lock:
        crew = _crews[run][0] if run in _crews else Crew(job, version)
        _crews[run] = crew, (now := time.monotonic())
        for other, (abandoned, asked_at) in list(_crews.items()):
            if now - asked_at > ABANDONED_SECONDS and abandoned.is_idle:
                abandoned.dismiss()
                del _crews[other]
        return crew


def play(run: str, job: Job, version: Version, numbers: range) -> Chunk:
    try:
        return crew_for(run, job, version).play(numbers)
    except WorkerError as error:
        address = require("distributed", "cluster").get_worker().address
        raise Error(f"the worker at {address} {error}") from None


async def check(run: str, job: Job, version: Version) -> None:
    # Off Dask's event loop, which would miss its heartbeats while the rules compile.
    await asyncio.to_thread(crew_for(run, job, version).play, range(0))


def dismiss(run: str) -> None:
    """The crew stays listed for a time, so that a task that comes late starts no new worker."""
    with _lock:
        if run in _crews:
            _crews[run][0].dismiss()
