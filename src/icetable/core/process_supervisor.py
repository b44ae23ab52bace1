"""Runs a worker, and ends it with all its descendants once it exits or our standard input closes.

Input closes however the run ends, even by SIGKILL, and a worker that is stuck in an agent could
not notice. This file is run as a script, so that the process stays small.
"""

import ctypes
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Thread

import psutil

COMMAND = [sys.executable, "-P", __file__]  # and then the worker's own
PR_SET_CHILD_SUBREAPER = 36
KILLED_BY_SIGNAL = 128  # and its number, as a shell has it
BLOCK_BYTES = 1 << 16


def supervise(command: list[str]) -> None:
    if sys.platform == "linux":  # adopt orphans, so that a daemon is still a descendant
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    worker = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
    Thread(target=forward_input, args=[worker], daemon=True).start()
    worker.wait()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)
    while descendants := kill_descendants():
        psutil.wait_procs(descendants)
    status = worker.returncode
    os._exit(
        status if status >= 0 else KILLED_BY_SIGNAL - status
    )  # the thread may be blocked in a read


def forward_input(worker: "subprocess.Popen[bytes]") -> None:
    """Another thread writes, so that a worker that does not read cannot hide the input's end."""
    assert worker.stdin
    writer = ThreadPoolExecutor(1)
    with suppress(OSError):
        while block := os.read(0, BLOCK_BYTES):
            writer.submit(worker.stdin.write, block)
            writer.submit(worker.stdin.flush)
    kill_descendants()


def kill_descendants(pid: int | None = None) -> list[psutil.Process]:
    killed = []
    for process in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
            killed.append(process)
    return killed


if __name__ == "__main__":
    supervise(sys.argv[1:])
