"""Programs that the server starts for long work, so that it cannot hold the GIL."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen


async def lines_from(
    module: str, *arguments: str, niceness: int, given: bytes = b""
) -> AsyncGenerator[bytes, None]:
    """What a module prints. It is killed once its reader closes this.

    Not by asyncio's subprocesses: uvloop forks for those, which holds every table up.
    """
    command = [sys.executable, "-P", "-m", module, *arguments]
    process = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)  # out of Ctrl-C's way
    assert process.stdout
    thread = ThreadPoolExecutor(1, thread_name_prefix="process")
    try:
        if sys.platform != "win32":  # from here, as its imports alone take a second
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
        thread.submit(give, process, given)
        while line := await asyncio.wrap_future(thread.submit(process.stdout.readline)):
            yield line
    finally:
        process.kill()
        thread.submit(process.__exit__, None, None, None)  # closes its pipes, and waits for it
        thread.shutdown(wait=False)


def give(process: Popen[bytes], given: bytes) -> None:
    assert process.stdin
    with suppress(OSError), process.stdin:
        process.stdin.write(given)
