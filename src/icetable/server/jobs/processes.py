"""Programs that the server starts for long work, so that it cannot hold the GIL."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator
from contextlib import suppress
from subprocess import DEVNULL, PIPE

LONGEST_LINE_BYTES = 2**27


async def lines_from(
    module: str, *arguments: str, niceness: int, given: bytes = b""
) -> AsyncGenerator[bytes, None]:
    """What a module prints. It is killed once its reader closes this."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=PIPE if given else DEVNULL,
        stdout=PIPE,
        limit=LONGEST_LINE_BYTES,
        start_new_session=True,  # Ctrl-C is for the server alone
    )
    assert process.stdout
    try:
        if sys.platform != "win32":  # from here, as its imports alone take a second
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
        if process.stdin:
            process.stdin.write(given)
            process.stdin.close()
        async for line in process.stdout:
            yield line
        await process.wait()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
