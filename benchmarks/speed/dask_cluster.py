"""A Dask scheduler and its workers, each a process of its own, that listen only on loopback."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

HOST = "127.0.0.1"
# Dask serves health checks over HTTP even with no dashboard, by default on every interface.
PRIVATE = ["--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0"]
START_SECONDS = 120
# These feed the dashboard, and would take their time from the games.
UNWATCHED = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "5s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__GIL__ENABLED": "False",
}


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]
    folder: Path  # where they all run
    add_worker: Callable[..., subprocess.Popen[bytes]]


@contextmanager
def dask_cluster(workers: int) -> Iterator[Cluster]:
    from distributed import Client

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))

        def start(program: str, *arguments: str) -> subprocess.Popen[bytes]:
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *arguments]
            environment = {**os.environ, **UNWATCHED, "PYTHONPATH": os.pathsep.join(sys.path)}
            process = subprocess.Popen(
                [*command, *PRIVATE], cwd=folder, env=environment, stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(file))
        address = address_in(file)
        alone = ["--nthreads", "1", "--no-nanny", "--local-directory", str(folder)]
        add_worker = partial(start, "worker", address, *alone)
        started = [add_worker() for _ in range(workers)]
        with Client(address, set_as_default=False) as client:  # type: ignore[no-untyped-call]
            client.wait_for_workers(workers, timeout=START_SECONDS)
        yield Cluster(address, scheduler, started, folder, add_worker)


def address_in(file: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            return str(json.loads(file.read_text())["address"])
        time.sleep(0.05)
    raise TimeoutError("the Dask scheduler did not start")
