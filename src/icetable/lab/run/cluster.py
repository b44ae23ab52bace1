"""A Dask cluster as a pool. Each of its threads drives a worker process, as a local thread does."""

import logging
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import metadata
from threading import Lock, Thread
from typing import Any, TypeVar, cast

from icetable.core.errors import Error, SetupError
from icetable.core.extras import require
from icetable.core.text.words import one_line, quoted
from icetable.lab.run.versions import Digests, changed_files
from icetable.lab.run.worker import Setup
from icetable.lab.run.worker_pool import Chunk, WorkerPool

A = TypeVar("A")
T = TypeVar("T")

CONNECT_SECONDS = 10.0
NO_WORKERS_SECONDS = 60.0
POLL_SECONDS = 1.0
QUIET_LOGS = ("distributed", "distributed.client")  # a traceback for each error that we explain


class CallOnUnpickling:
    """Dask is given only `pickle.loads` and bytes: a worker that cannot unpickle a task exits."""

    def __init__(self, task: Callable[[], object]) -> None:
        self._task = task

    def __reduce__(self) -> tuple[Callable[[], object], tuple[()]]:
        return self._task, ()


class DaskPool:
    def __init__(self, setup: Setup, address: str) -> None:
        self._distributed = require("distributed", "cluster")
        self._setup, self._address = setup, address
        self._threads: dict[str, int] = {}  # by each worker's address
        self._polled_at = self._had_workers_at = time.monotonic()
        self._log_levels = {log: log.level for log in map(logging.getLogger, QUIET_LOGS)}
        for log in self._log_levels:
            log.setLevel(logging.CRITICAL)
        self._client: Any = None
        try:
            self._connect()
        except BaseException:
            self.close()
            raise

    @property
    def slots(self) -> int:
        if time.monotonic() - self._polled_at > POLL_SECONDS:
            self._poll_workers()
        return max(sum(self._threads.values()), 1)

    def submit(self, numbers: range) -> Callable[[], Chunk]:
        # The earliest first, as games are stored in order.
        return self._submit(self._on_a_pool(WorkerPool.play, numbers), -numbers.start)

    def submit_call(self, function: Callable[[], T]) -> Callable[[], T]:
        return cast(Callable[[], T], self._submit(self._on_a_pool(WorkerPool.call, function), 0))

    def changed_files(self, known: Digests) -> list[str]:
        return self._submit(partial(changed_files, self._setup.job, known), 0)()

    def close(self) -> None:
        if self._client is not None:
            if self._client.status == "running":
                with suppress(Exception):
                    self._client.run(close_pool, self._client.id, callback_timeout=CONNECT_SECONDS)
            with suppress(Exception):
                self._client.close(timeout=CONNECT_SECONDS)
        for log, level in self._log_levels.items():
            log.setLevel(level)

    def _on_a_pool(self, method: Callable[[WorkerPool, A, str], T], order: A) -> Callable[[], T]:
        return partial(use_pool, self._client.id, self._setup, method, order)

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
        self._poll_workers()

    def _poll_workers(self) -> None:
        """Count their threads, and check those that have joined."""
        if self._client.status != "running":
            raise self._lost()
        try:
            threads = self._client.nthreads()
            new = sorted(threads.keys() - self._threads.keys())
            ask = partial(self._client.run, metadata.version, "icetable", on_error="return")
            installed = ask(workers=new) if new else {}
        except Exception as error:
            raise self._lost() from error
        for address, found in installed.items():
            if isinstance(found, metadata.PackageNotFoundError):
                raise Error(f"the worker at {address} has no icetable: install it there")
        self._threads, self._polled_at = threads, time.monotonic()
        if threads:
            self._had_workers_at = self._polled_at
        elif self._polled_at - self._had_workers_at > NO_WORKERS_SECONDS:
            raise Error(
                f"the scheduler at {quoted(self._address)} has had no workers for "
                f"{NO_WORKERS_SECONDS:g} s: start some with 'dask worker ADDRESS'"
            )

    def _submit(self, task: Callable[[], T], priority: int) -> Callable[[], T]:
        def start() -> Any:
            try:
                payload = pickle.dumps(CallOnUnpickling(task))
                return self._client.submit(pickle.loads, payload, pure=False, priority=priority)
            except Exception as error:
                raise self._lost() from error

        def wait(future: Any) -> T:
            while True:
                try:
                    result: T = future.result(timeout=POLL_SECONDS)
                    return result
                except TimeoutError:
                    self._poll_workers()
                except self._distributed.KilledWorker:
                    future = start()  # Dask blames the task, but agents run in other processes
                except Error:
                    raise
                except Exception as error:
                    self._poll_workers()
                    advice = "the cluster failed, and a worker may have another version of icetable"
                    raise Error(f"{advice}: {one_line(repr(error))}") from error

        return partial(wait, start())

    def _lost(self) -> Error:
        return Error(f"lost the Dask scheduler at {quoted(self._address)}")


# What follows runs on the cluster.

_pools: dict[str, WorkerPool] = {}  # by client: a closed one stays, to refuse tasks that come late
_lock = Lock()


def use_pool(
    client_id: str, setup: Setup, method: Callable[[WorkerPool, A, str], T], order: A
) -> T:
    distributed = require("distributed", "cluster")
    with _lock:
        if client_id not in _pools:
            _pools[client_id] = WorkerPool(setup)
            arguments = distributed.get_client(), client_id
            Thread(target=close_when_client_leaves, args=arguments, daemon=True).start()
    where = f"the worker at {distributed.get_worker().address}"
    try:
        return method(_pools[client_id], order, where)
    except SetupError as error:
        raise SetupError(f"{where} cannot go on: {error}") from None


def close_when_client_leaves(own_client: Any, client_id: str) -> None:
    """A run that is killed cannot close its pools itself."""
    with suppress(Exception):
        while all(e["action"] != "remove-client" for _, e in own_client.get_events(client_id)):
            time.sleep(POLL_SECONDS)
    close_pool(client_id)


def close_pool(client_id: str) -> None:
    if client_id in _pools:
        _pools[client_id].close()
