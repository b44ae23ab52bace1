"""Programs that the server starts for long work, so that it cannot hold the GIL."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from subprocess import PIPE, Popen


class Program:
    """Not one of asyncio's subprocesses: uvloop forks for those, which holds every table up."""

    def __init__(self, module: str, *arguments: str, niceness: int) -> None:
        command = [sys.executable, "-P", "-m", module, *arguments]
        # Its own session keeps it out of Ctrl-C's way.
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="process")
        if sys.platform != "win32":  # from here, as its imports alone take a second
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, niceness)

    async def lines(self, *given: bytes) -> AsyncGenerator[bytes, None]:
        """What it prints, for this input. It is killed once its reader closes this."""
        output = self._process.stdout
        assert output
        with closing(self):
            self._thread.submit(self._give, given)
            while line := await asyncio.wrap_future(self._thread.submit(output.readline)):
                yield line

    def close(self) -> None:
        self._process.kill()
        self._thread.submit(self._process.__exit__, None, None, None)  # closes its pipes, and waits
        self._thread.shutdown(wait=False)

    def _give(self, given: tuple[bytes, ...]) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin:
            self._process.stdin.writelines(given)
